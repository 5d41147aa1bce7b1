#include "library/profile.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <ranges>

#include "base/order.h"
#include "library/facts.h"
#include "library/organization.h"
#include "library/spaces.h"
#include "memory/categories.h"
#include "text/ascii.h"
#include "text/terms.h"
#include "text/unicode.h"

namespace sayso::library {
namespace {

using belief::Memory;
using log::Kind;

constexpr std::size_t kMostLasting = 50;
constexpr std::size_t kMostRecent = 20;
constexpr std::size_t kMostInABucket = 20;
/// Buckets are filled from so many facts of each kind.
constexpr std::size_t kSortedIntoBuckets = 200;
constexpr std::size_t kReadForSuggestions = 2000;
constexpr std::size_t kMostSuggestions = 10;

/// Up to `limit` of each kind, the weightiest first. The index serves one kind at a time.
std::vector<Memory> read_claims(store::Store& store, store::Selection selection,
                                std::size_t limit) {
  std::vector<Memory> claims;
  for (const Kind kind : log::kKinds) {
    if (kind == Kind::session) continue;
    selection.kind = kind;
    std::ranges::move(store.memories(selection, store::Order::weightiest, limit),
                      std::back_inserter(claims));
  }
  std::ranges::sort(claims, std::greater{}, [](const Memory& claim) {
    return std::pair(claim.force(), claim.lead().position);
  });
  return claims;
}

template <typename Test>
Lines first_of(const std::vector<Memory>& claims, std::size_t limit, Test test) {
  Lines lines;
  for (const Memory& claim : claims) {
    if (lines.size() < limit && test(claim)) lines.push_back({claim.id, claim.statement.text});
  }
  return lines;
}

/// Every fact speaks of "the user", so that word tells none apart.
std::vector<std::string> keywords_of(const log::Bucket& bucket) {
  std::vector<std::string> terms;
  for (text::QueryWord& word : text::query_words(bucket.name + " " + bucket.description)) {
    if (word.names_a_topic) std::ranges::move(word.terms, std::back_inserter(terms));
  }
  std::erase(terms, "user");
  return terms;
}

/// A fact goes where a model has filed it, or else wherever it shares a word with the description.
Lines fill(const log::Bucket& bucket, const std::vector<Memory>& claims) {
  if (bucket.name == kPreferences) {
    return first_of(claims, kMostInABucket,
                    [](const Memory& claim) { return claim.kind() == Kind::preference; });
  }
  const std::vector<std::string> keywords = keywords_of(bucket);
  const std::string category = memory::category_name(bucket.name);
  return first_of(claims, kMostInABucket, [&](const Memory& claim) {
    const log::Statement& said = claim.statement;
    if (!said.category.empty()) return said.category == category;
    const std::vector<std::string> terms = text::index_terms(said.subject + " " + said.text);
    return std::ranges::find_first_of(terms, keywords) != terms.end();
  });
}

std::string bucket_name_for(std::string_view topic) {
  std::string name = text::ascii::lowered(topic.substr(0, 64));
  std::ranges::replace(name, ' ', '-');
  const bool is_plain = std::ranges::all_of(
      name, [](char c) { return text::ascii::is_alnum(c) || text::ascii::is_one_of(c, "-_"); });
  return is_plain && text::ascii::is_alnum(text::ascii::peek(name, 0)) ? name : "";
}

}  // namespace

Profile profile_of(Catalogue& catalogue, const std::string& space, const Narrowing& narrowing,
                   const std::optional<std::vector<std::string>>& buckets) {
  const Desk& desk = catalogue.desk();
  const std::optional<ProjectId> project = find_project(desk, space);
  std::vector<log::Bucket> wanted = buckets_of(desk.store(), project);
  std::erase_if(wanted, [&](const log::Bucket& bucket) {
    return buckets && std::ranges::count(*buckets, bucket.name) == 0;
  });

  std::vector<Memory> claims;
  if (project) {
    const bool sorts = std::ranges::any_of(
        wanted, [](const log::Bucket& bucket) { return bucket.name != kPreferences; });
    claims =
        read_claims(desk.store(),
                    catalogue.narrowed({.projects = {*project}, .live_at = desk.now()}, narrowing),
                    sorts ? kSortedIntoBuckets : kMostLasting);
  }
  const auto lasts = [](const Memory& claim) { return is_lasting(claim.kind()); };
  Profile profile{first_of(claims, kMostLasting, lasts),
                  first_of(claims, kMostRecent, std::not_fn(lasts))};
  for (const log::Bucket& bucket : wanted)
    profile.buckets.emplace_back(bucket.name, fill(bucket, claims));
  return profile;
}

std::string as_markdown(const Profile& profile) {
  std::string markdown;
  const auto add = [&](std::string_view heading, const Lines& lines) {
    if (lines.empty()) return;
    markdown += fmt::format("{}## {}\n\n", markdown.empty() ? "" : "\n", heading);
    for (const Line& line : lines) markdown += fmt::format("- {}\n", text::one_line(line.text));
  };
  add("Static", profile.lasting);
  add("Dynamic", profile.recent);
  for (const auto& [name, lines] : profile.buckets) add(name, lines);
  return markdown;
}

std::vector<log::Bucket> suggest_buckets(const Desk& desk) {
  std::map<std::string, std::size_t> counts;
  for (const Memory& claim :
       desk.store().memories(select(desk, find_projects(desk, {}), belief::Form::claim, false),
                             store::Order::newest, kReadForSuggestions)) {
    const log::Statement& said = claim.statement;
    if (claim.kind() == Kind::preference) continue;
    ++counts[bucket_name_for(said.category.empty() ? said.subject : said.category)];
  }
  counts.erase("");
  for (const log::Bucket& bucket : buckets_of(desk.store(), std::nullopt))
    counts.erase(bucket.name);

  std::vector<std::pair<std::string, std::size_t>> ranked(counts.begin(), counts.end());
  put_heaviest_first(ranked, [](const auto& one) { return one.second; });
  std::vector<log::Bucket> suggestions;
  for (const auto& [name, count] : ranked | std::views::take(kMostSuggestions)) {
    suggestions.push_back({name, "About " + name});
  }
  return suggestions;
}

}  // namespace sayso::library
