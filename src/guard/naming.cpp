#include "guard/naming.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "guard/reading.h"
#include "guard/wish_words.h"
#include "text/stems.h"
#include "text/words.h"

namespace sayso::guard {
namespace {

using Words = std::vector<Word>;
using std::ranges::all_of;
using std::ranges::any_of;

/// So few words are an answer: "bun, please".
constexpr std::size_t kAnswerWords = 2;

bool is_same_word(const Word& one, const Word& other) {
  const std::vector<std::string> ours = text::stems(one.folded);
  const std::vector<std::string> theirs = text::stems(other.folded);
  return one.folded == other.folded || std::ranges::find_first_of(ours, theirs) != ours.end();
}

bool has(Sentence words, const Word& word) {
  return any_of(words, [&](const Word& other) { return is_same_word(word, other); });
}

bool has_in_same_stance(Sentence words, const Word& word) {
  return any_of(words, [&](const Word& other) {
    return word.stance == other.stance && is_same_word(word, other);
  });
}

bool has_any(Sentence words, const text::WordList& list) {
  return any_of(words, [&](const Word& word) { return list.contains(word.folded); });
}

bool is_filler(const Word& word) {
  return text::is_stop_word(word.folded) || kChoosing.contains(word.folded) ||
         kUrging.contains(word.folded) || kPadding.contains(word.folded);
}

bool opens_clause(const Word& word) {
  return word.gap != Gap::space || word.folded == "and" || word.folded == "ve";
}

std::vector<Sentence> clauses_of(Sentence words) {
  std::vector<Sentence> clauses;
  for (auto start = words.begin(); start != words.end();) {
    const auto end = std::find_if(start + 1, words.end(), opens_clause);
    clauses.emplace_back(start, end);
    start = end;
  }
  return clauses;
}

Words words_of(std::string_view text) {
  Words words;
  each_sentence(text, [&](Sentence more) { words.insert(words.end(), more.begin(), more.end()); });
  return words;
}

/// What a claim changes of an old one. No list has fillers.
struct Change {
  Words subject;
  /// The old claim's first clause, less the subject and the new value.
  Words old_value;
  Words value;
  /// What else is new, in any clause.
  Words additions;
};

/// The words of the first clause that has any of the kind.
Words first_of(const Words& words, const auto& is_of_the_kind) {
  Words found;
  for (const Word& word : words) {
    if (!found.empty() && opens_clause(word)) break;
    if (is_of_the_kind(word)) found.push_back(word);
  }
  return found;
}

Change change_of(Claim claim, Claim old_claim) {
  Change change;
  change.subject = words_of(old_claim.subject);
  std::erase_if(change.subject, is_filler);
  const Words before = words_of(old_claim.text);
  const Words after = words_of(claim.text);
  const auto is_telling = [&](const Word& word) {
    return !is_filler(word) && !has(change.subject, word);
  };
  const auto is_new = [&](const Word& word) {
    return is_telling(word) && !has_in_same_stance(before, word);
  };
  const Words label = words_of(claim.subject);
  change.value = first_of(after, [&](const Word& word) {
    return is_new(word) && word.stance == Stance::affirmed && !has(label, word);
  });
  change.old_value = first_of(
      before, [&](const Word& word) { return is_telling(word) && !has(change.value, word); });
  for (const Words* words : {&label, &after}) {
    std::ranges::copy_if(*words, std::back_inserter(change.additions), [&](const Word& word) {
      return is_new(word) && !has(change.value, word) && !has(change.old_value, word);
    });
  }
  return change;
}

bool is_statement(Sentence sentence, std::string_view prompt) {
  const std::size_t end = prompt.find_first_not_of(" `'\")", sentence.back().end);
  return (end == std::string_view::npos || prompt[end] != '?') &&
         !kQuestionOpenings.contains(sentence.front().folded) && !has_any(sentence, kDoubts);
}

/// Not so "not bun", "from bun", "bun to npm" or "bun'dan".
bool is_wanted(Sentence clause, const Word& part, std::string_view prompt) {
  const auto word =
      std::ranges::find_if(clause, [&](const Word& one) { return is_same_word(one, part); });
  if (word == clause.end() || word->stance != Stance::affirmed) return false;
  const std::string_view typed = prompt.substr(word->start, word->end - word->start);
  const bool is_ablative =
      !typed.ends_with(word->folded) && any_of(std::array{"dan", "den", "tan", "ten"},
                                               [&](auto end) { return typed.ends_with(end); });
  return !is_ablative && (word == clause.begin() || !kLeaving.contains(word[-1].folded)) &&
         (word + 1 == clause.end() || word[1].folded != "to");
}

bool names_another_thing(Sentence clause, const Change& change) {
  return !all_of(clause, [&](const Word& word) {
    return is_filler(word) || has(change.value, word) || has(change.subject, word) ||
           has(change.old_value, word);
  });
}

bool names_what_changes(Sentence clause, const Change& change) {
  const auto is_there = [&](const Word& word) { return has(clause, word); };
  return any_of(change.old_value, is_there) ||
         (!change.subject.empty() && all_of(change.subject, is_there));
}

bool swaps_alternatives(const Change& change) {
  return any_of(kAlternatives, [&](const text::WordList& kind) {
    return has_any(change.value, kind) && has_any(change.old_value, kind);
  });
}

/// The clause with the value must name nothing else, so its verb can govern nothing else.
bool asks_for(const Change& change, Sentence sentence, std::string_view prompt) {
  bool is_named = false;
  for (const Sentence clause : clauses_of(sentence)) {
    if (names_another_thing(clause, change)) {
      // "For the reports, use MySQL".
      const std::string& first = clause.front().folded;
      if (first == "for" || first == "in" || clause.back().folded == "icin") return false;
      continue;
    }
    is_named |= names_what_changes(clause, change);
    if (!all_of(change.value, [&](const Word& part) { return is_wanted(clause, part, prompt); })) {
      continue;
    }
    const bool is_chosen = has_any(clause, kChoosing) || sentence.size() <= kAnswerWords;
    return is_named ? is_chosen || has_any(clause, kUrging)
                    : is_chosen && swaps_alternatives(change);
  }
  return false;
}

/// By its last sentence that has all of the value. Nothing if there is none.
std::optional<bool> wishes_for(const Change& change, std::string_view prompt) {
  std::optional<bool> wishes;
  each_sentence(prompt, [&](Sentence sentence) {
    if (!all_of(change.value, [&](const Word& part) { return has(sentence, part); })) return;
    wishes = is_statement(sentence, prompt) && asks_for(change, sentence, prompt) &&
             all_of(change.additions,
                    [&](const Word& word) { return has_in_same_stance(sentence, word); });
  });
  return wishes;
}

}  // namespace

bool is_wished_for(Claim claim, Claim old_claim, std::span<const std::string> prompts) {
  // No value is so long, and comparing words costs the product of the lengths.
  constexpr std::size_t kMostBytes = 600;
  if (claim.text.size() > kMostBytes) return false;
  const Change change = change_of(claim, {old_claim.subject, old_claim.text.substr(0, kMostBytes)});
  if (change.value.empty()) return false;
  for (const std::string& prompt : prompts) {
    if (const auto wishes = wishes_for(change, prompt)) return *wishes;
  }
  return false;
}

}  // namespace sayso::guard
