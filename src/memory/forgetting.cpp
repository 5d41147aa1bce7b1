#include "memory/forgetting.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <set>

#include "memory/lookup.h"
#include "text/terms.h"
#include "text/unicode.h"

namespace sayso::memory {
namespace {

constexpr std::size_t kWeighed = 100;
constexpr std::size_t kMostCandidates = 8;

/// Best first.
enum class Fit : std::uint8_t { same_claim, claim_with_the_words, same_passage, weak };

std::set<std::string> terms_in(std::string_view text) {
  const std::vector<std::string> terms = text::index_terms(text);
  return {terms.begin(), terms.end()};
}

Fit fit_of(const belief::Memory& memory, std::string_view wanted) {
  const log::Statement& statement = memory.statement;
  const bool is_same = text::comparable(statement.text) == text::comparable(wanted);
  // Passages and digests are long, and have a few words in common with almost anything.
  if (memory.form != belief::Form::claim || memory.kind() == log::Kind::session) {
    return is_same ? Fit::same_passage : Fit::weak;
  }
  if (is_same) return Fit::same_claim;
  const std::set<std::string> terms = terms_in(wanted);
  const bool has_all =
      !terms.empty() &&
      std::ranges::includes(terms_in(statement.subject + " " + statement.text), terms);
  return has_all ? Fit::claim_with_the_words : Fit::weak;
}

}  // namespace

bool is_id_shaped(std::string_view typed) {
  const std::string word = text::comparable(typed);
  return (word.starts_with('#') && word.find(' ') == std::string::npos) ||
         word.find_first_not_of("0123456789abcdef") == std::string::npos;
}

Matches find_matches(Engine& engine, const Scope& scope, std::string_view text) {
  std::multimap<Fit, recall::Entry> found;
  for (Weighed& result :
       search(engine, scope, text, {.limit = kWeighed, .repeats = recall::Repeats::show})) {
    const Fit fit = fit_of(result.entry.memory, text);
    found.emplace(fit, std::move(result.entry));
  }
  if (found.empty()) return {};

  const Fit best = found.begin()->first;
  Matches matches{.is_clear = best != Fit::weak && found.count(best) == 1};
  for (auto& [fit, entry] : found) {
    if (matches.candidates.size() < kMostCandidates) matches.candidates.push_back(std::move(entry));
  }
  return matches;
}

}  // namespace sayso::memory
