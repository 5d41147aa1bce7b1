#include "relate/reading.h"

#include <algorithm>
#include <optional>
#include <span>
#include <utility>

#include "relate/tokens.h"
#include "relate/vocabulary.h"
#include "text/ascii.h"
#include "text/language/labels.h"
#include "text/language/replacements.h"
#include "text/stems.h"

namespace sayso::relate {
namespace {

using namespace vocabulary;
using Clause = std::span<const Token>;

/// The first word of the row that has this one. Empty if none has.
std::string_view head_of(std::span<const std::string_view> rows, std::string_view word) {
  for (const std::string_view row : rows) {
    if (text::is_listed(word, row, ' ')) return row.substr(0, row.find(' '));
  }
  return {};
}

std::optional<Alternative> find_in(std::span<const std::string_view> groups, Alternative::Set set,
                                   std::string_view word) {
  for (std::size_t group = 0; group < groups.size(); ++group) {
    std::string_view rest = groups[group];
    if (rest.find(word) == std::string_view::npos) continue;
    for (std::size_t choice = 0; !rest.empty(); ++choice) {
      const std::string_view spellings = rest.substr(0, rest.find('|'));
      if (text::is_listed(word, spellings, ' ')) return Alternative{set, group, choice};
      rest.remove_prefix(std::min(spellings.size() + 1, rest.size()));
    }
  }
  return std::nullopt;
}

std::optional<Alternative> alternative_for(std::string_view word) {
  if (auto found = find_in(kSettings, Alternative::Set::setting, word)) return found;
  if (auto found = find_in(kOpposites, Alternative::Set::opposite, word)) return found;
  return find_in(kContrasts, Alternative::Set::contrast, word);
}

bool ends_in_any(std::string_view word, std::span<const std::string_view> endings) {
  return std::ranges::any_of(endings, [&](std::string_view end) { return word.ends_with(end); });
}

bool has_any(Clause clause, const WordList& words) {
  return std::ranges::any_of(clause,
                             [&](const Token& token) { return words.contains(token.folded); });
}

bool is_negation(std::string_view word) {
  return text::language::kNegations.contains(word) || kForeignNegations.contains(word) ||
         kClosingNegations.contains(word);
}

bool says_nothing(std::string_view word) {
  const auto starts_it = [&](std::string_view root) { return word.starts_with(root); };
  return word.starts_with('\'') || word == ":" || word == "=" || kGrammar.contains(word) ||
         kLightWords.contains(word) || text::language::kFillers.contains(word) ||
         kClauseOpeners.contains(word) || std::ranges::any_of(kLightRoots, starts_it);
}

/// Turkish denies in the verb. A bare "-ma" does so only at the end: elsewhere it makes a noun.
bool is_negative_verb(const Token& token, bool is_last, bool is_turkish) {
  const std::string& word = token.folded;
  if (token.is_name) return false;
  return ends_in_any(word, text::language::kNegativeEndings) ||
         ends_in_any(word, kClosingNegativeEndings) ||
         (is_last && is_turkish && (word.ends_with("ma") || word.ends_with("me")));
}

Term term_for(const Token& token) {
  const std::string_view usual = head_of(kSpellings, token.folded);
  Term term{.spelling = usual.empty() ? token.folded : std::string(usual)};
  if (token.is_number || (!usual.empty() && text::ascii::is_digit(usual.front()))) {
    term.sort = Sort::number;
  } else if (kUnits.contains(term.spelling) ||
             (token.is_name && !kCommonAbbreviations.contains(token.folded))) {
    term.sort = Sort::name;
  } else {
    term.stems = text::stems(term.spelling);
  }
  return term;
}

class Reader {
 public:
  explicit Reader(std::string_view text) {
    reading_.is_turkish = std::ranges::any_of(
        std::array{"ı", "ş", "ğ", "İ"},
        [&](const char* letter) { return text.find(letter) != std::string_view::npos; });
    reading_.words = text::query_words(text);
    for (const std::vector<Token>& phrase : split_phrases(text)) read_phrase(phrase);
    std::ranges::sort(reading_.alternatives);
  }

  Reading reading() && { return std::move(reading_); }

 private:
  void read_phrase(Clause phrase) {
    rejecting_ = false;
    for (auto start = phrase.begin(); start != phrase.end();) {
      const auto end = std::find_if(start + 1, phrase.end(), [](const Token& token) {
        return token.folded == ":" || kClauseOpeners.contains(token.folded);
      });
      read_clause({start, end});
      start = end;
    }
  }

  void read_clause(Clause clause) {
    start_ = reading_.terms.size();
    negated_ = false;
    has_verb_ = takes_value_ = false;
    previous_ = role_ = {};
    const bool has_place = has_any(clause, kPlaces);
    for (const Token& token : clause) {
      note(token.folded);
      if (kAuxiliaries.contains(token.folded) && !std::exchange(has_verb_, true)) {
        for (Term& term : clause_terms()) term.is_amount = false;
      }
      if (has_place && !token.is_name && kStoring.contains(token.folded)) continue;
      if (is_negative_verb(token, &token == &clause.back(), reading_.is_turkish)) negated_ = true;
      // "Go" and `on` are names, though they are spelled like words that say nothing.
      if (!read_denial(token.folded) &&
          (token.is_name || (!read_role(token.folded) && !says_nothing(token.folded)))) {
        add(term_for(token));
      }
      if (token.folded != "now") previous_ = token.folded;
    }
    reading_.denies |= negated_;
    for (Term& term : clause_terms()) term.denied |= negated_;
  }

  std::span<Term> clause_terms() { return std::span(reading_.terms).subspan(start_); }

  void note(std::string_view word) {
    // "iOS/Android" names both.
    for (std::string_view rest = word; !rest.empty();) {
      const std::string_view part = rest.substr(0, rest.find('/'));
      if (const auto found = alternative_for(part)) reading_.alternatives.push_back(*found);
      rest.remove_prefix(std::min(part.size() + 1, rest.size()));
    }
    reading_.adds |= text::language::kAdditiveWords.contains(word);
    reading_.collects |= kCollecting.contains(word);
    reading_.announces_change |= kChanging.contains(word);
    reading_.tells_of_change |= reading_.announces_change || kEnding.contains(word);
    prefers_ |= kPreferring.contains(word);
  }

  /// Returns whether the word is one of denial.
  bool read_denial(std::string_view word) {
    const bool after_term = !clause_terms().empty() && previous_ == clause_terms().back().spelling;
    if (word == "yerine" || word == "degil") {
      for (Term& term : clause_terms()) term.denied = true;
      reading_.denies = true;
    } else if (kRejecting.contains(word) || (prefers_ && word == "over") ||
               (word == "not" && after_term)) {
      rejecting_ = reading_.denies = true;
    } else if (is_negation(word)) {
      negated_ = true;
    } else {
      return word == "rather" || (word == "longer" && previous_ == "no");
    }
    return true;
  }

  /// Returns whether the word gives a role.
  bool read_role(std::string_view word) {
    const std::string_view role = head_of(kRoles, word);
    if (role.empty()) return false;
    if (!word.starts_with('\'')) {
      role_ = role;
      // "pnpm instead of npm for scripts" does not turn down scripts.
      if (!clause_terms().empty() && clause_terms().back().denied) rejecting_ = false;
    } else if (!clause_terms().empty()) {
      clause_terms().back().role = role;
    }
    return true;
  }

  void add(Term term) {
    term.role = std::exchange(role_, {});
    term.denied = rejecting_;
    const bool is_stated = kBeforeValues.contains(previous_);
    term.is_amount = term.sort == Sort::number && (is_stated || takes_value_);
    takes_value_ = kNumbered.contains(term.spelling) && (is_stated || !term.role.empty());
    if (!clause_terms().empty() && clause_terms().back().sort == Sort::number &&
        kUnits.contains(term.spelling)) {
      clause_terms().back().is_amount = true;
    }
    reading_.terms.push_back(std::move(term));
  }

  Reading reading_;
  bool prefers_ = false;
  bool rejecting_ = false;  ///< Until the phrase ends.
  // Of the clause that is being read.
  std::size_t start_ = 0;
  bool negated_ = false;
  bool has_verb_ = false;
  bool takes_value_ = false;  ///< The last term does.
  std::string_view previous_;
  std::string_view role_;
};

}  // namespace

Reading read(std::string_view text) {
  if (text.size() > kLongestClaim || text.ends_with('?')) return {};
  return Reader(text).reading();
}

}  // namespace sayso::relate
