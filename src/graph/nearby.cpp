#include "graph/nearby.h"

#include <algorithm>
#include <iterator>
#include <optional>

#include "graph/names.h"
#include "text/terms.h"
#include "text/words.h"

namespace sayso::graph {
namespace {

using store::Key;

constexpr std::size_t kMostNamesFollowed = 64;

/// One term for each part, so that "cart service" and "CartService" have the same.
std::vector<std::string> terms_of(std::string_view name) {
  std::vector<text::Word> words = text::split_words(name);
  std::erase_if(words, [](const auto& word) { return word.kind == text::WordKind::compound; });
  const auto is_stop_word = [](const text::Word& word) { return text::is_stop_word(word.folded); };
  if (!std::ranges::all_of(words, is_stop_word)) std::erase_if(words, is_stop_word);
  std::vector<std::string> terms;
  for (const text::Word& word : words) {
    const std::vector<std::string> stems = text::index_terms(word.written);
    if (!stems.empty()) terms.push_back(stems.front());
  }
  return terms;
}

}  // namespace

Nearby::Nearby(memory::Engine& engine, const memory::Scope& scope)
    : engine_(engine), scope_(scope), selection_(live_claims(engine, scope)) {}

std::vector<Key> Nearby::candidates(std::string_view name) {
  std::optional<std::vector<Key>> common;
  for (const std::string& term : terms_of(name)) {
    const std::vector<Key>& keys = keys_with(term);
    std::vector<Key> both;
    std::ranges::set_intersection(common ? *common : keys, keys, std::back_inserter(both));
    common = std::move(both);
    if (common->empty()) break;
  }
  return std::move(common).value_or(std::vector<Key>{});
}

bool Nearby::read(std::vector<Key> keys, std::size_t limit) {
  store::Index& index = engine_.store().index();
  std::ranges::reverse(keys);
  const std::vector<store::Outline> live = index.outlines(selection_, keys, limit);
  for (const store::Outline& outline : live) {
    if (!read_.insert(outline.key).second) continue;
    if (auto claim = index.memory(outline.key); claim && selection_.admits(*claim)) {
      add_claim(engine_, scope_, std::move(*claim), sources_);
    }
  }
  return live.size() < limit;
}

void Nearby::follow(std::vector<std::string> names, std::size_t limit) {
  add_proposals(engine_, scope_, sources_);
  std::set<std::string> seen;
  for (std::size_t next = 0; next < names.size(); ++next) {
    const std::string name = names[next];
    if (!seen.insert(key_of(name)).second) continue;
    const bool is_followed = seen.size() <= kMostNamesFollowed;
    if (!is_followed || !read(candidates(name), limit)) sources_.unread.push_back(name);
    if (is_followed) std::ranges::move(names_tied_to(name), std::back_inserter(names));
  }
}

const std::vector<Key>& Nearby::keys_with(const std::string& term) {
  const auto [known, is_new] = postings_.try_emplace(term);
  if (is_new) {
    std::ranges::transform(engine_.store().index().postings(selection_, term),
                           std::back_inserter(known->second), &store::Posting::key);
  }
  return known->second;
}

std::vector<std::string> Nearby::names_tied_to(const std::string& name) const {
  const std::string key = key_of(name);
  std::vector<std::string> tied;
  const auto take_if_among = [&](const std::vector<std::string>& group) {
    if (std::ranges::count(group, key, key_of) == 0) return;
    tied.insert(tied.end(), group.begin(), group.end());
  };
  for (const Decision& decision : sources_.decisions) take_if_among(decision.motion.entities);
  for (const Claim& claim : sources_.claims) {
    for (const Named& named : claim.names) {
      if (named.mention.aliases.empty()) continue;
      std::vector<std::string> group = named.mention.aliases;
      group.push_back(named.mention.name);
      take_if_among(group);
    }
  }
  return tied;
}

}  // namespace sayso::graph
