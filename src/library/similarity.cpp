#include "library/similarity.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "library/similarity_weights.h"
#include "recall/query.h"
#include "relate/reading.h"
#include "text/ascii.h"
#include "text/unicode.h"

namespace sayso::library {
namespace {

/// A similarity, and the chance that a hit which has it answers the query.
struct Anchor {
  double similarity = 0;
  double chance = 0;
};

constexpr Anchor kMayHelp{0.3, 0.05};
constexpr Anchor kAnswers{0.6, 0.5};
/// Clients forget whatever reaches 0.85, and a claim lies very near its opposite. So nearness alone
/// stays below that.
constexpr double kCeiling = 0.84;
constexpr double kSameTerms = 0.95;

double logit(double share) { return std::log(share / (1 - share)); }

SimilaritySignals signals_of(const recall::Hit& hit) {
  const auto is_user = [](const std::string& word) { return text::ascii::lowered(word) == "user"; };
  SimilaritySignals signals{.relevance = logit(std::clamp(hit.relevance, 1e-9, 1 - 1e-9)),
                            .user = std::ranges::any_of(hit.matched, is_user) ? 1.0 : 0.0};
  for (const auto& [name, member] : SimilaritySignals::fields()) {
    const auto found = std::ranges::find(hit.signals, name, &recall::Signal::name);
    if (found != hit.signals.end()) signals.*member = found->value;
  }
  return signals;
}

const SimilarityModel& model_for(belief::Form form, const SimilaritySignals& signals) {
  const bool is_fact = form == belief::Form::claim;
  if (signals.reranker != 0) return is_fact ? kRerankedFact : kRerankedChunk;
  if (signals.meaning != 0) return is_fact ? kHybridFact : kHybridChunk;
  return is_fact ? kKeywordFact : kKeywordChunk;
}

/// On the logistic curve under the ceiling that passes through both anchors.
double nearness_of(belief::Form form, const SimilaritySignals& signals) {
  const double log_odds = model_for(form, signals).log_odds(signals);
  const double place =
      (log_odds - logit(kMayHelp.chance)) / (logit(kAnswers.chance) - logit(kMayHelp.chance));
  return kCeiling * recall::probability(std::lerp(logit(kMayHelp.similarity / kCeiling),
                                                  logit(kAnswers.similarity / kCeiling), place));
}

/// With no vector, a document's chunk is found for the words of those around it. Unlike a reply
/// to a question, it does not share their point.
bool is_only_a_neighbour(const recall::Hit& hit, const SimilaritySignals& signals) {
  return hit.memory.form == belief::Form::passage && hit.memory.statement.speaker.empty() &&
         hit.matched.empty() && signals.meaning == 0 && signals.date == 0;
}

/// In the same order, and affirmed or denied alike.
bool have_same_terms(std::string_view one, std::string_view other) {
  const std::vector<relate::Term> terms = relate::read(one).terms;
  const auto are_alike = [](const relate::Term& left, const relate::Term& right) {
    return left.stems == right.stems && left.denied == right.denied && left.role == right.role;
  };
  return !terms.empty() && std::ranges::equal(terms, relate::read(other).terms, are_alike);
}

/// Nothing unless it says what the query says. Only one with all its `words` is read closely.
std::optional<double> sameness_of(const recall::Hit& hit, std::string_view query,
                                  std::size_t words) {
  const std::string& text = hit.memory.statement.text;
  if (text.size() > 2 * query.size() || query.size() > 2 * text.size()) return std::nullopt;
  if (text::comparable(text) == text::comparable(query)) return 1;
  if (hit.matched.size() == words && have_same_terms(text, query)) return kSameTerms;
  return std::nullopt;
}

}  // namespace

std::vector<double> similarities_of(std::span<const recall::Hit> hits, std::string_view query) {
  const std::size_t words = recall::read_words(query).size();
  std::vector<double> similarities(hits.size());
  double best_later_passage = 0;
  for (std::size_t at = hits.size(); at-- > 0;) {
    const SimilaritySignals signals = signals_of(hits[at]);
    double nearness = nearness_of(hits[at].memory.form, signals);
    if (is_only_a_neighbour(hits[at], signals)) {
      nearness = std::min(nearness, kMayHelp.similarity / 2);
    } else if (hits[at].memory.form == belief::Form::passage) {
      // Search knows better how to order passages, so none gets less than one that follows it.
      nearness = best_later_passage = std::max(nearness, best_later_passage);
    }
    similarities[at] = sameness_of(hits[at], query, words).value_or(nearness);
  }
  return similarities;
}

}  // namespace sayso::library
