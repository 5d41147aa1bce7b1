#include "relate/judge.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <tuple>
#include <utility>

#include "relate/rivalry.h"
#include "relate/rules.h"
#include "relate/weights.h"

namespace sayso::relate {
namespace {

using log::Kind;

constexpr std::size_t kMostSuggestions = 2;
/// This many neighbours that fill in one form are a table, and not one setting's history.
constexpr std::ptrdiff_t kTableRows = 8;

constexpr double kLikenessOfAValue = 0.05;
constexpr std::size_t kValuesCounted = 3;
/// A free rewording must stand out from the crowd by this much.
constexpr double kLeastLead = 0.15;

/// The crowd is the four nearest after the two nearest, which may be versions of the claim.
constexpr std::size_t kBeforeCrowd = 2;
constexpr std::size_t kCrowd = 4;
/// Stands in for the neighbours that a small project lacks.
constexpr double kUsualCosine = 0.3;

/// Any number of todos, bugs and fixes hold at once, however alike they are.
bool can_go_out_of_date(Kind kind) {
  return kind != Kind::todo && kind != Kind::bug && kind != Kind::fix && kind != Kind::session;
}

bool can_be_one(Kind a, Kind b) {
  return a == b ? a != Kind::session : can_go_out_of_date(a) && can_go_out_of_date(b);
}

double crowding_of(std::span<const Neighbour> neighbours) {
  std::vector<double> cosines;
  for (const Neighbour& neighbour : neighbours) {
    if (neighbour.cosine && !neighbour.is_history) cosines.push_back(*neighbour.cosine);
  }
  std::ranges::sort(cosines, std::greater{});
  cosines.resize(kBeforeCrowd + kCrowd, kUsualCosine);
  return std::accumulate(cosines.begin() + kBeforeCrowd, cosines.end(), 0.0) / kCrowd;
}

/// For each neighbour, its share in each word of the claim, summed.
std::vector<double> shares_of_words(const Reading& claim, std::span<const Neighbour> neighbours) {
  std::vector<double> shares(neighbours.size());
  for (const text::QueryWord& word : claim.words) {
    const auto is_it = [&](const text::QueryWord& other) {
      return std::ranges::find_first_of(word.terms, other.terms) != word.terms.end();
    };
    std::vector<std::size_t> holders;
    for (std::size_t at = 0; at < neighbours.size(); ++at) {
      const Neighbour& neighbour = neighbours[at];
      if (!neighbour.is_history && std::ranges::any_of(neighbour.claim.reading->words, is_it))
        holders.push_back(at);
    }
    for (const std::size_t at : holders) shares[at] += 1 / static_cast<double>(holders.size());
  }
  return shares;
}

std::optional<Tie> prove(const Comparison& pair, bool can_conflict) {
  if (say_the_same(pair)) return Tie::rewords;
  if (can_conflict && differ_in_a_classifier(pair)) return Tie::may_reword;
  if (can_conflict && contradict(pair)) return Tie::contradicts;
  return extends(pair) ? std::optional(Tie::extends) : std::nullopt;
}

double one_if(bool holds) { return holds ? 1 : 0; }

double log_odds(const Signals& signals, const Scale& scale) {
  double sum = scale.bias;
  for (const auto& [name, signal] : kSignalNames) sum += signals.*signal * scale.weights.*signal;
  return sum;
}

std::optional<Finding> find(std::size_t neighbour, const Evidence& evidence, const Scale& scale) {
  if (evidence.proven) return Finding{neighbour, *evidence.proven};
  if (evidence.likeness >= scale.sure_likeness) {
    return Finding{neighbour, Tie::rewords, std::min(*evidence.likeness, 0.99)};
  }
  if (!evidence.signals) return std::nullopt;
  const double odds = std::exp(log_odds(*evidence.signals, scale));
  if (odds < 1 && !evidence.changes_one_slot) return std::nullopt;
  return Finding{neighbour, evidence.likeness ? Tie::may_reword : Tie::may_replace,
                 odds / (1 + odds)};
}

}  // namespace

std::string_view name_of(Tie tie) {
  constexpr std::array kNames = {"rewords", "replaces",   "contradicts",
                                 "extends", "may_reword", "may_replace"};
  return kNames.at(static_cast<std::size_t>(tie));
}

std::vector<Evidence> examine(const Claim& claim, std::span<const Neighbour> neighbours) {
  std::vector<Comparison> pairs;
  for (const Neighbour& neighbour : neighbours) {
    const Reading& other = *neighbour.claim.reading;
    pairs.push_back(neighbour.is_later ? Comparison(other, *claim.reading)
                                       : Comparison(*claim.reading, other));
  }
  const bool is_in_a_table = std::ranges::count_if(pairs, fill_one_form) >= kTableRows;
  const double crowding = crowding_of(neighbours);
  const std::vector<double> shares = shares_of_words(*claim.reading, neighbours);

  std::vector<Evidence> all(neighbours.size());
  for (std::size_t at = 0; at < neighbours.size(); ++at) {
    const auto& [other, cosine, is_later, is_history] = neighbours[at];
    const Comparison& pair = pairs[at];
    const Reading& newer = *pair.newer().reading;
    if (!can_be_one(claim.kind, other.kind) || newer.terms.empty() || pair.older().terms().empty())
      continue;

    Evidence& evidence = all[at];
    const bool are_rivals = !is_history && can_go_out_of_date(claim.kind) && !newer.adds &&
                            !pair.part_over(Alternative::Set::setting);
    evidence.proven = prove(pair, are_rivals && !is_in_a_table);
    // The link goes from the one that says more, to one that holds.
    if (evidence.proven == Tie::extends && (is_history || is_later)) {
      evidence.proven.reset();
      continue;
    }
    if (cosine >= crowding + kLeastLead && could_say_the_same(pair)) {
      const auto values = static_cast<double>(std::min(pair.shared_values(), kValuesCounted));
      evidence.likeness = *cosine + kLikenessOfAValue * values;
    }
    if (are_rivals && (evidence.likeness || !hold_together(pair))) {
      evidence.changes_one_slot = !is_in_a_table && change_one_slot(pair);
      evidence.signals = {.meaning = cosine.value_or(0),
                          .crowding = crowding,
                          .words = std::log1p(shares[at]),
                          .same_kind = one_if(claim.kind == other.kind),
                          .news = one_if(newer.tells_of_change)};
    }
  }
  return all;
}

bool are_near(std::string_view subject, std::string_view other) {
  const Reading ours = read(subject);
  const Reading theirs = read(other);
  const Comparison pair(ours, theirs);
  return pair.shared() > 0 && (pair.newer().own.empty() || pair.older().own.empty());
}

std::vector<Finding> judge(const Claim& claim, std::span<const Neighbour> neighbours,
                           const Scale& scale) {
  const std::vector<Evidence> evidence = examine(claim, neighbours);
  std::vector<Finding> findings;
  for (std::size_t at = 0; at < neighbours.size(); ++at) {
    if (const auto found = find(at, evidence[at], neighbours[at].cosine ? scale : kByKeyword))
      findings.push_back(*found);
  }
  std::ranges::sort(findings, std::greater{}, [&](const Finding& finding) {
    return std::tuple(finding.confidence, !neighbours[finding.neighbour].is_history,
                      neighbours.size() - finding.neighbour);
  });

  std::vector<Finding> kept;
  bool is_merged = false;
  std::size_t suggestions = 0;
  for (Finding finding : findings) {
    if (finding.tie == Tie::rewords && std::exchange(is_merged, true)) {
      if (neighbours[finding.neighbour].is_history) continue;
      finding.tie = Tie::may_reword;
    }
    if (finding.tie < Tie::may_reword || ++suggestions <= kMostSuggestions) kept.push_back(finding);
  }
  return kept;
}

}  // namespace sayso::relate
