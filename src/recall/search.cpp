#include "recall/search.h"

#include <algorithm>
#include <deque>
#include <iterator>
#include <ranges>

#include "recall/close_reading.h"
#include "recall/results.h"
#include "recall/wide_search.h"
#include "text/named_times.h"

namespace sayso::recall {
namespace {

constexpr std::size_t kReadAhead = 5;
constexpr Reach kLeastReach{.by_word = 300, .by_meaning = 100, .from_packs = 400};
constexpr Reach kHurriedReach{
    .by_word = 32, .by_meaning = 32, .from_packs = 16, .is_hurried = true};
constexpr std::size_t kByTime = 200;
constexpr std::size_t kReadClosely = 50;
/// A longer query is a question, which is seldom answered in its own words.
constexpr std::size_t kMostKeywords = 3;
/// So many of the best hits bring in the claims that they are linked to, at this share of their
/// own relevance.
constexpr std::size_t kHitsWithLinks = 3;
constexpr double kWorthOfLink = 0.5;

Reach reach_for(std::size_t limit, const SearchOptions& options) {
  if (options.is_exhaustive) return kLeastReach.without_limits();
  Reach reach = options.is_hurried ? kHurriedReach : kLeastReach;
  for (std::size_t* route : {&reach.by_word, &reach.by_meaning, &reach.from_packs})
    *route = std::max(*route, limit);
  return reach;
}

/// Whoever types the very words wants them first, however near another memory's meaning is.
void put_in_order(std::span<Ranked> ranked) {
  std::ranges::sort(ranked, std::greater{}, [](const Ranked& one) {
    const std::vector<Uses>& uses = one.evidence.uses;
    return std::tuple(uses.size() <= kMostKeywords && std::ranges::all_of(uses, &Uses::own),
                      one.log_odds, one.key());
  });
}

/// So that relevance never rises down the list. What was not read closely is the less sure.
void align_with_order(std::span<Ranked> ranked, std::size_t read) {
  for (std::size_t at = read; at > 0 && at < ranked.size(); ++at) {
    ranked[at].log_odds = std::min(ranked[at].log_odds, ranked[read - 1].log_odds);
  }
  for (std::size_t at = ranked.size(); at-- > 1;) {
    ranked[at - 1].log_odds = std::max(ranked[at - 1].log_odds, ranked[at].log_odds);
  }
}

/// The claims that one extends or rests on, and those that do so on it.
std::vector<EventId> links_of(store::Store& store, const belief::Memory& claim) {
  std::vector<EventId> ids = store.citing(claim.id);
  for (const belief::Attestation& attestation : claim.attestations) {
    std::ranges::copy(attestation.extends, std::back_inserter(ids));
    std::ranges::copy(attestation.rests_on, std::back_inserter(ids));
  }
  return ids;
}

/// They take only places that are left, or that poor matches have.
void add_linked(store::Store& store, const store::Selection& selection, std::vector<Hit>& hits) {
  const auto id_of = [](const Hit& hit) { return hit.memory.id; };
  std::vector<Hit> linked;
  for (const Hit& hit : hits | std::views::take(kHitsWithLinks)) {
    if (hit.memory.form != belief::Form::claim) continue;
    const std::vector<EventId> links = links_of(store, hit.memory);
    for (const EventId& id : links | std::views::take(kReadAhead)) {
      auto claim = store.memory(id);
      if (claim && claim->form == belief::Form::claim && selection.admits(*claim) &&
          std::ranges::count(hits, claim->id, id_of) +
                  std::ranges::count(linked, claim->id, id_of) ==
              0) {
        linked.push_back({std::move(*claim), kWorthOfLink * hit.relevance, {{"linked", 1}}});
      }
    }
  }
  for (Hit& hit : linked) {
    hits.insert(std::ranges::upper_bound(hits, hit.relevance, std::greater{}, &Hit::relevance),
                std::move(hit));
  }
}

std::vector<Hit> find(store::Store& store, const store::Selection& selection,
                      std::string_view query, const Query& read, std::size_t limit,
                      const SearchOptions& options, Leniency leniency) {
  if (read.words.empty()) return {};
  std::vector<text::Period> periods;
  if (options.now) periods = text::find_periods(both_ends(query), *options.now);

  const auto snapshot = store.snapshot();
  store::Index& index = store.index();
  std::deque<Pool> pools;
  std::vector<Ranked> ranked;
  for (const belief::Form form : forms_in(selection)) {
    Pool& pool = pools.emplace_back(store, selection, form, read, reach_for(limit, options));
    if (!periods.empty() && !options.is_hurried) {
      store::Selection of_form = selection;
      of_form.form = form;
      pool.admit(index.said_in(of_form, periods, std::max(limit, kByTime)));
    }
    std::ranges::move(rank_pool(index, pool, periods, leniency), std::back_inserter(ranked));
  }
  put_in_order(ranked);
  const auto best =
      std::span(ranked).first(std::min(ranked.size(), options.is_hurried ? 0 : kReadClosely));
  read_closely(index, best, query, options.reranker);
  put_in_order(best);
  align_with_order(ranked, best.size());

  Results results(read.words, options.repeats);
  for (const Ranked& one : ranked) {
    // Reading on past the limit finds the repeats of the last results.
    if (results.distinct() >= limit + kReadAhead) break;
    if (auto memory = index.memory(one.key())) {
      results.add({std::move(*memory), probability(one.log_odds), named(one.signals),
                   one.pool->matched(one.evidence)},
                  index.vectors(one.key(), read.model));
    }
  }
  std::vector<Hit> hits = results.take();
  if (options.follows_links) add_linked(store, selection, hits);
  hits.resize(std::min(hits.size(), limit));
  return hits;
}

}  // namespace

std::vector<Hit> search(store::Store& store, const embedding::Embedder* embedder,
                        const store::Selection& selection, std::string_view query,
                        std::size_t limit, const SearchOptions& options) {
  return find(store, selection, query, read_query(query, embedder), limit, options,
              Leniency::strict);
}

std::vector<Hit> search_widely(store::Store& store, const embedding::Embedder* embedder,
                               const store::Selection& selection, std::string_view query,
                               std::size_t limit, const SearchOptions& options) {
  const Query read = read_query(query, embedder);
  std::vector<Hit> hits;
  store::Selection of_form = selection;
  for (const belief::Form form : forms_in(selection)) {
    of_form.form = form;
    std::ranges::move(find(store, of_form, query, read, limit, options, Leniency::lenient),
                      std::back_inserter(hits));
  }
  return hits;
}

}  // namespace sayso::recall
