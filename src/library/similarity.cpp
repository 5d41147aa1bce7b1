#include "library/similarity.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "relate/reading.h"
#include "text/unicode.h"

namespace sayso::library {
namespace {

/// The log odds of relevance at which the similarity is 0.3 and 0.6.
struct Anchors {
  double may_help = 0;
  double answers = 0;
};

struct Scale {
  Anchors claim;
  Anchors passage;
};

// bench/fit_similarity.py prints these.
constexpr Scale kByKeyword{{-6.0, -4.0}, {-8.0, -6.0}};
constexpr Scale kByMeaning{{-5.0, -3.0}, {-7.5, -5.5}};
constexpr Scale kReranked{{-5.0, -3.0}, {-7.5, -5.5}};

/// Clients forget whatever reaches 0.85, and a claim lies very near its opposite. So nearness alone
/// stays below that.
constexpr double kCeiling = 0.84;
constexpr double kSameTerms = 0.95;

const Scale& scale_for(const recall::Hit& hit) {
  const auto has = [&](std::string_view name) {
    return std::ranges::any_of(hit.signals, [&](const recall::Signal& signal) {
      return signal.name == name && signal.value != 0;
    });
  };
  if (has("reranker")) return kReranked;
  return has("meaning") ? kByMeaning : kByKeyword;
}

/// The logistic curve under the ceiling that passes through both anchors.
double on_scale(double relevance, const Anchors& anchors) {
  const auto logit = [](double share) { return std::log(share / (1 - share)); };
  const double odds = logit(std::clamp(relevance, 1e-9, 1 - 1e-9));
  const double place = (odds - anchors.may_help) / (anchors.answers - anchors.may_help);
  return kCeiling / (1 + std::exp(-std::lerp(logit(0.3 / kCeiling), logit(0.6 / kCeiling), place)));
}

/// In the same order, and affirmed or denied alike.
bool have_same_terms(std::string_view one, std::string_view other) {
  const std::vector<relate::Term> terms = relate::read(one).terms;
  const auto are_alike = [](const relate::Term& left, const relate::Term& right) {
    return left.stems == right.stems && left.denied == right.denied && left.role == right.role;
  };
  return !terms.empty() && std::ranges::equal(terms, relate::read(other).terms, are_alike);
}

}  // namespace

double similarity_of(const recall::Hit& hit, std::string_view query) {
  const std::string& text = hit.memory.statement.text;
  const bool may_be_the_same = text.size() <= 2 * query.size() && query.size() <= 2 * text.size();
  if (may_be_the_same && text::comparable(text) == text::comparable(query)) return 1;
  if (may_be_the_same && !hit.matched.empty() && have_same_terms(text, query)) return kSameTerms;
  const Scale& scale = scale_for(hit);
  return on_scale(hit.relevance,
                  hit.memory.form == belief::Form::claim ? scale.claim : scale.passage);
}

}  // namespace sayso::library
