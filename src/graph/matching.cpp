// The entities that a query names.
#include <algorithm>
#include <map>

#include "base/order.h"
#include "graph/graph.h"
#include "graph/names.h"
#include "graph/nearby.h"
#include "text/unicode.h"
#include "text/words.h"

namespace sayso::graph {
namespace {

constexpr std::size_t kMostMatches = 3;
constexpr std::size_t kQueryBytes = 1000;
constexpr std::size_t kMostWords = 24;
constexpr std::size_t kMostWordsInAName = 12;
constexpr std::size_t kMostPhrases = 16;
constexpr std::size_t kClaimsForAPhrase = 32;
constexpr std::size_t kClaimsForAName = 200;

/// A run of the query's words, which may be a name.
struct Phrase {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::string text;

  [[nodiscard]] bool lies_within(const Phrase& other) const {
    return other.begin <= begin && end <= other.end && end - begin < other.end - other.begin;
  }
};

/// Longest first, and without those that are all stop words.
std::vector<Phrase> phrases_of(std::string_view query) {
  std::vector<text::Word> words = text::split_words(text::prefix(query, kQueryBytes));
  std::erase_if(words, [](const text::Word& word) {
    return word.kind == text::WordKind::compound || word.kind == text::WordKind::pair;
  });
  words.resize(std::min(words.size(), kMostWords));

  std::vector<Phrase> phrases;
  for (std::size_t begin = 0; begin < words.size(); ++begin) {
    Phrase phrase{begin, begin};
    bool has_topic = false;
    while (phrase.end < std::min(words.size(), begin + kMostWordsInAName)) {
      const text::Word& word = words[phrase.end++];
      phrase.text += word.written + " ";
      has_topic |= !text::is_stop_word(word.folded);
      if (has_topic) phrases.push_back(phrase);
    }
  }
  put_heaviest_first(phrases, [](const Phrase& phrase) { return phrase.end - phrase.begin; });
  return phrases;
}

/// Reads a few claims for each of the rarest phrases, among which its entity will be if it has one.
void sample(Nearby& nearby, const std::vector<Phrase>& phrases) {
  std::map<std::pair<std::size_t, store::Key>, std::vector<store::Key>> by_rarity;
  for (const Phrase& phrase : phrases) {
    std::vector<store::Key> keys = nearby.candidates(phrase.text);
    if (keys.empty()) continue;
    // Phrases that differ only in stop words have the same claims, and so take one place.
    const std::pair rarity(keys.size(), keys.back());
    by_rarity.try_emplace(rarity, std::move(keys));
    if (by_rarity.size() > kMostPhrases) by_rarity.erase(std::prev(by_rarity.end()));
  }
  for (auto& [rarity, keys] : by_rarity) nearby.read(std::move(keys), kClaimsForAPhrase);
}

/// The names and aliases in the claims, by each of their loose forms.
std::multimap<std::string, std::string> names_in(const Sources& sources) {
  std::set<std::string> names;
  for (const Claim& claim : sources.claims) {
    for (const Named& named : claim.names) {
      names.insert(named.mention.name);
      names.insert(named.mention.aliases.begin(), named.mention.aliases.end());
    }
  }
  std::multimap<std::string, std::string> by_form;
  for (const std::string& name : names) {
    for (std::string& form : loose_forms(name)) by_form.emplace(std::move(form), name);
  }
  return by_form;
}

/// The names that the phrases are, but for one that is only part of a longer.
std::vector<std::string> names_among(const std::vector<Phrase>& phrases, const Sources& sources) {
  const auto by_form = names_in(sources);
  std::vector<Phrase> named;
  std::vector<std::string> names;
  for (const Phrase& phrase : phrases) {
    if (std::ranges::any_of(named,
                            [&](const Phrase& other) { return phrase.lies_within(other); })) {
      continue;
    }
    const std::size_t before = names.size();
    for (const std::string& form : loose_forms(phrase.text)) {
      const auto [first, last] = by_form.equal_range(form);
      for (auto match = first; match != last; ++match) names.push_back(match->second);
    }
    if (names.size() > before) named.push_back(phrase);
  }
  return names;
}

}  // namespace

Matches entities_matching(memory::Engine& engine, const memory::Scope& scope,
                          std::string_view query) {
  const std::vector<Phrase> phrases = phrases_of(query);
  const auto snapshot = engine.store().snapshot();
  Nearby nearby(engine, scope);
  sample(nearby, phrases);
  const std::vector<std::string> names = names_among(phrases, nearby.sources());
  if (names.empty()) return {};

  nearby.follow(names, kClaimsForAName);
  Matches matches{.is_partial = !nearby.sources().unread.empty()};
  matches.graph = build(std::move(nearby.sources()));
  for (const std::string& name : names) {
    const auto index = matches.graph.find(name);
    if (!index || std::ranges::count(matches.entities, *index) > 0) continue;
    const Entity& entity = matches.graph.entities[*index];
    if (entity.is_given || entity.claims.size() > 1) matches.entities.push_back(*index);
    if (matches.entities.size() == kMostMatches) break;
  }
  return matches;
}

}  // namespace sayso::graph
