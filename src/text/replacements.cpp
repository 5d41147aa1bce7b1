#include "text/replacements.h"

#include <algorithm>

#include "text/characters.h"
#include "text/language/replacements.h"
#include "text/wording.h"
#include "text/words.h"

namespace sayso::text {
namespace {

constexpr std::size_t kMaxPhraseWords = 4;
constexpr std::size_t kMaxGapWords = 4;
/// A longer sentence is a story and not a rule.
constexpr std::size_t kMaxSentenceWords = 80;

bool ends_clause(const Token& token) {
  return token.folded == "," || language::kReasonWords.contains(token.folded);
}

bool is_any_of(std::string_view alternatives, std::string_view word) {
  return is_listed(word, alternatives, '|');
}

bool is_capitalised(const Token& token) { return is_upper(character_at(token.written, 0).code); }

/// The words with content at the start of `tokens`, after any "the" or "using".
Tokens leading_phrase(Tokens tokens) {
  const auto begin = std::ranges::find_if_not(
      tokens, [](const Token& token) { return language::kDeterminers.contains(token.folded); });
  auto end = std::find_if_not(begin, tokens.end(), has_content);
  // A name may be spelled like a verb: "Go".
  if (end == begin && end != tokens.end() && is_capitalised(*end) && !is_stop_word(end->folded))
    ++end;
  const Tokens phrase(begin, end);
  return phrase.size() <= kMaxPhraseWords ? phrase : Tokens{};
}

/// One word, or several that have capitals ("GitHub Actions") or end in a number ("Node 22").
Tokens leading_name(Tokens tokens) {
  if (tokens.empty() || !has_content(tokens.front())) return {};
  std::size_t size = 1;
  while (size < std::min(tokens.size(), kMaxPhraseWords) && is_capitalised(tokens.front()) &&
         has_content(tokens[size]) &&
         (is_capitalised(tokens[size]) || is_digit(character_at(tokens[size].written, 0).code))) {
    ++size;
  }
  return tokens.first(size);
}

/// Whether `tokens` start as `pattern` says. Notes the parts in `change`.
bool matches(std::string_view pattern, Tokens tokens, Change& change) {
  if (pattern.empty()) {
    change.wording = Tokens(change.wording.begin(), tokens.begin());
    return true;
  }
  const std::string_view step = pattern.substr(0, pattern.find(' '));
  const std::string_view rest = pattern.substr(std::min(step.size() + 1, pattern.size()));
  if (step == "~") {
    for (std::size_t size = 0; size <= std::min(kMaxGapWords, tokens.size()); ++size) {
      change.gap = tokens.first(size);
      if (matches(rest, tokens.subspan(size), change)) return true;
    }
    return false;
  }
  if (is_any_of("X|Y|x|y", step)) {
    const Tokens part = is_any_of("X|Y", step) ? leading_phrase(tokens) : leading_name(tokens);
    (is_any_of("X|x", step) ? change.adopted : change.dropped) = part;
    return !part.empty() && matches(rest, Tokens(part.end(), tokens.end()), change);
  }
  return !tokens.empty() && is_any_of(step, tokens.front().folded) &&
         matches(rest, tokens.subspan(1), change);
}

/// Whether the sentence has the pattern's first plain word, which rules out most patterns quickly.
bool may_match(std::string_view pattern, Tokens sentence) {
  if (pattern[1] == ' ') pattern.remove_prefix(2);
  const std::string_view step = pattern.substr(0, pattern.find(' '));
  return std::ranges::any_of(sentence,
                             [step](const Token& token) { return is_any_of(step, token.folded); });
}

bool is_denied(const Change& change) {
  return std::ranges::any_of(
      clause_around(change.sentence, change.wording), [&](const Token& token) {
        return is_negation(token) && (!holds(change.wording, token) || holds(change.gap, token));
      });
}

std::optional<Change> change_in(Tokens sentence) {
  if (sentence.size() > kMaxSentenceWords || is_unsettled(sentence)) return std::nullopt;
  for (const std::string_view pattern : language::kReplacementPatterns) {
    if (!may_match(pattern, sentence)) continue;
    for (std::size_t start = 0; start < sentence.size(); ++start) {
      Change change{.sentence = sentence, .wording = sentence.subspan(start)};
      if (!matches(pattern, change.wording, change)) continue;
      const bool same =
          std::ranges::equal(change.adopted, change.dropped, {}, &Token::folded, &Token::folded);
      return same || is_denied(change) ? std::nullopt : std::optional(change);
    }
  }
  return std::nullopt;
}

std::string as_written(Tokens phrase) {
  std::string written;
  for (const Token& token : phrase)
    written.append(written.empty() ? "" : " ").append(token.written);
  return written;
}

}  // namespace

bool has_content(const Token& token) {
  const std::string& word = token.folded;
  const char32_t first = character_at(word, 0).code;
  return (is_letter(first) || is_digit(first)) && !is_stop_word(word) && !is_negation(token) &&
         !language::kFillers.contains(word) && !language::kUsingVerbs.contains(word) &&
         !language::kPlacingVerbs.contains(word) && !language::kMeansBefore.contains(word) &&
         !language::kMeansAfter.contains(word) && !language::kReasonWords.contains(word);
}

bool is_negation(const Token& token) {
  return language::kNegations.contains(token.folded) ||
         std::ranges::any_of(language::kNegativeEndings, [&token](std::string_view ending) {
           return token.folded.ends_with(ending);
         });
}

bool is_unsettled(Tokens sentence) {
  if (language::kQuestionOpeners.contains(sentence.front().folded) &&
      std::ranges::none_of(sentence, is_negation))
    return true;
  const auto reason = std::ranges::find_if(
      sentence, [](const Token& token) { return language::kReasonWords.contains(token.folded); });
  return std::any_of(sentence.begin(), reason, [](const Token& token) {
    return language::kUnsettlingWords.contains(token.folded);
  });
}

Tokens clause_around(Tokens sentence, Tokens part) {
  const auto before =
      std::find_if(std::make_reverse_iterator(part.begin()), sentence.rend(), ends_clause);
  return {before.base(), std::find_if(part.end(), sentence.end(), ends_clause)};
}

std::optional<Change> find_change(std::span<const Sentence> sentences) {
  for (const Sentence& sentence : sentences) {
    if (auto change = change_in(sentence)) return change;
  }
  return std::nullopt;
}

std::optional<Replacement> find_replacement(std::string_view text) {
  const std::vector<Sentence> sentences = split_statements(text);
  const auto change = find_change(sentences);
  if (!change) return std::nullopt;
  return Replacement{as_written(change->adopted), as_written(change->dropped)};
}

}  // namespace sayso::text
