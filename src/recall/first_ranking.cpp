#include "recall/first_ranking.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <unordered_map>

#include "recall/search_weights.h"

namespace sayso::recall {
namespace {

using store::Key;

/// Without a word of the query, in it or beside it, a memory must be this near to a query of one,
/// two, or more words. The vector of a word or two, even of nonsense, lies fairly near any text's.
constexpr std::array kLeastCosine{0.5, 0.4, 0.3};
/// A turn is about several things, and so lies further from each.
constexpr std::array kLeastCosineOfPassage{0.5, 0.4, 0.2};
constexpr double kFaintCosine = 0.1;
constexpr double kFaintCosineOfPassage = 0.2;

// What a turn's words are worth to the turns around it, nearest first. An answer seldom repeats
// the words of its question.
constexpr std::array kLentForward{0.7, 0.5};
constexpr std::array kLentBack{0.5, 0.3};

// In terms. "Thanks!" answers nothing, and a page has many words by chance.
constexpr double kShortestTurn = 8;
constexpr double kFullTurn = 64;
constexpr double kParagraph = 128;

/// People tell of a thing some days after it, and date it loosely.
constexpr std::chrono::days kToldBefore{1};
constexpr std::chrono::days kToldAfter{4};

void raise_to(PerWord& weights, const PerWord& others, double share) {
  weights.resize(others.size());
  for (std::size_t word = 0; word < others.size(); ++word) {
    weights[word] = std::max(weights[word], share * others[word]);
  }
}

/// For each memory, the best weight of each word in it or lent to it.
std::map<Key, PerWord> lend_words(store::Index& index, const Pool& pool) {
  std::map<Key, PerWord> nearby;
  for (const Evidence& lender : pool.candidates()) {
    raise_to(nearby[lender.outline.key], lender.own, 1);
    if (!lender.outline.thread || lender.words_matched() == 0) continue;
    const auto [before, after] = index.neighbours(lender.outline.key, kLentForward.size());
    for (std::size_t step = 0; step < before.size(); ++step) {
      raise_to(nearby[before[step]], lender.own, kLentBack.at(step));
    }
    for (std::size_t step = 0; step < after.size(); ++step) {
      raise_to(nearby[after[step]], lender.own, kLentForward.at(step));
    }
  }
  return nearby;
}

std::unordered_map<std::int64_t, PerWord> words_by_thread(const Pool& pool) {
  std::unordered_map<std::int64_t, PerWord> threads;
  for (const Evidence& turn : pool.candidates()) {
    if (turn.outline.thread) raise_to(threads[*turn.outline.thread], turn.own, 1);
  }
  return threads;
}

bool lies_in(std::span<const text::Period> periods, Instant at) {
  return std::ranges::any_of(periods, [&](const text::Period& period) {
    return period.begin - kToldBefore <= at && at < period.end + kToldAfter;
  });
}

double least_cosine_in(const Pool& pool, Leniency leniency) {
  const bool passages = pool.form() == belief::Form::passage;
  if (leniency == Leniency::lenient) return passages ? kFaintCosineOfPassage : kFaintCosine;
  return (passages ? kLeastCosineOfPassage : kLeastCosine)
      .at(std::min(pool.query().words.size(), kLeastCosine.size()) - 1);
}

}  // namespace

void Ranked::score() {
  const SearchModel& unread = evidence.cosine ? kHybridSearch : kKeywordSearch;
  log_odds = (signals.reranker != 0 ? kRerankedSearch : unread).log_odds(signals);
}

std::vector<Ranked> rank_pool(store::Index& index, Pool& pool,
                              std::span<const text::Period> periods, Leniency leniency) {
  std::map<Key, PerWord> nearby = lend_words(index, pool);
  std::vector<Key> borrowers;
  borrowers.reserve(nearby.size());
  for (const auto& [key, weights] : nearby) borrowers.push_back(key);
  pool.admit(borrowers);
  const auto threads = words_by_thread(pool);
  const bool passages = pool.form() == belief::Form::passage;
  const double least_cosine = least_cosine_in(pool, leniency);

  std::vector<Ranked> ranked;
  for (const Evidence& candidate : pool.candidates()) {
    const auto& [key, length, thread, at] = candidate.outline;
    raise_to(nearby[key], candidate.own, 1);
    const SearchSignals signals{
        .words = std::log1p(pool.bm25(nearby[key])),
        .meaning = candidate.cosine.value_or(0),
        .thread = std::log1p(pool.bm25(thread ? threads.at(*thread) : candidate.own)),
        .date = lies_in(periods, at) ? 1.0 : 0.0,
        .brevity = passages
                       ? std::log(kFullTurn / std::clamp<double>(length, kShortestTurn, kFullTurn))
                       : 0,
        .bulk = std::log(std::max(length / kParagraph, 1.0)),
        .query_length = std::log(static_cast<double>(candidate.own.size())),
        .passage = passages ? 1.0 : 0.0};
    if (signals.words == 0 && signals.date == 0 && signals.meaning < least_cosine) continue;
    ranked.push_back({&pool, candidate, signals});
    ranked.back().score();
  }
  return ranked;
}

}  // namespace sayso::recall
