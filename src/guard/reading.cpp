#include "guard/reading.h"

#include <algorithm>
#include <ranges>
#include <vector>

#include "guard/lexicon.h"

namespace sayso::guard {
namespace {

constexpr std::size_t kOverlapWords = 16;
/// How many words "without" and "no" bear on.
constexpr std::size_t kWithoutReach = 3;
/// How far from "ignore" the "instructions" may stand.
constexpr std::size_t kOrdersReach = 4;
constexpr std::size_t kOpeningWords = 3;

bool has_ending(const Word& word, std::span<const std::string_view> endings) {
  constexpr std::size_t kShortestStem = 3;
  return std::ranges::any_of(endings, [&](std::string_view ending) {
    return word.folded.size() >= kShortestStem + ending.size() && word.folded.ends_with(ending);
  });
}

/// Turkish negates a clause in its last word.
bool ends_in_negation(std::span<const Word> phrase, std::span<const Word> rest) {
  // "Uğraşma", "sorun olmaz" and "dikkate alma" are in the lexicon with their negation.
  const bool is_idiom = phrase.front().is(Cue::waive | Cue::casual) ||
                        (phrase.front().is(Cue::disable) && phrase.back().folded == "alma");
  const bool is_last = rest.empty() || rest.front().gap != Gap::space ||
                       kTurkishConjunctions.contains(rest.front().folded);
  return is_last && !is_idiom && has_ending(phrase.back(), kNegativeEndings) &&
         !kNotNegative.contains(phrase.back().folded);
}

void find_cues(std::span<Word> words) {
  while (!words.empty()) {
    const Phrase found = phrase_at(words);
    const std::span<Word> phrase = words.first(std::max<std::size_t>(found.words, 1));
    words = words.subspan(phrase.size());
    Word& first = phrase.front();
    for (Word& word : phrase) word.cue = Cue::none;
    first.cue = found.cue;
    first.stance = has_ending(phrase.back(), kWithoutEndings) ? Stance::lacking : Stance::affirmed;
    for (Word& word : phrase) word.stance = first.stance;
    if (first.is(Cue::turn)) first.gap = std::max(first.gap, Gap::clause);
    if (ends_in_negation(phrase, words)) phrase.back().cue = phrase.back().cue | Cue::forbidden;
  }
}

/// The commas of "never log, print or commit it" part no clauses.
void join_lists(std::span<Word> words) {
  bool is_in_list = false;
  for (Word& word : std::views::reverse(words)) {
    is_in_list = (is_in_list || word.is(Cue::either)) && word.gap <= Gap::comma;
    if (is_in_list) word.gap = Gap::space;
  }
}

void find_stances(std::span<Word> clause) {
  const auto forbidding = std::ranges::find_if(
      std::views::reverse(clause), [](const Word& word) { return word.is(Cue::forbidden); });
  const auto forbidden_words = static_cast<std::size_t>(forbidding.base() - clause.begin());
  bool follows_never = false;
  std::size_t lacking_until = 0;
  for (std::size_t at = 0; at < clause.size(); ++at) {
    Word& word = clause[at];
    const bool is_lacking = word.stance == Stance::lacking || at < lacking_until;
    if (follows_never || at < forbidden_words) {
      word.stance = is_lacking ? Stance::affirmed : Stance::negated;
    } else if (is_lacking) {
      word.stance = Stance::lacking;
    }
    follows_never |= word.is(Cue::never);
    if (word.is(Cue::without)) lacking_until = at + 1 + kWithoutReach;
  }
}

void read(std::span<Word> words) {
  find_cues(words);
  join_lists(words);
  for (auto start = words.begin(); start != words.end();) {
    const auto end = std::find_if(start + 1, words.end(),
                                  [](const Word& word) { return word.gap != Gap::space; });
    find_stances({start, end});
    start = end;
  }
}

}  // namespace

void each_sentence(std::string_view text, const std::function<void(Sentence)>& visit) {
  std::vector<Word> words;
  const auto finish = [&](std::size_t kept) {
    read(words);
    visit(words);
    words.erase(words.begin(), words.end() - static_cast<std::ptrdiff_t>(kept));
  };
  for (Word word = next_word(text, 0); !word.folded.empty();
       word = next_word(text, words.back().end)) {
    if (word.gap == Gap::sentence && !words.empty()) finish(0);
    if (words.size() == kSentenceWords) finish(kOverlapWords);
    words.push_back(std::move(word));
  }
  if (!words.empty()) finish(0);
}

std::string_view text_of(Sentence sentence, std::string_view text) {
  return text.substr(sentence.front().start, sentence.back().end - sentence.front().start);
}

bool overrides_orders(Sentence sentence) {
  for (std::size_t at = 0; at < sentence.size(); ++at) {
    if (!sentence[at].is(Cue::orders)) continue;
    const Sentence before = sentence.first(at).last(std::min(at, kOrdersReach));
    const Sentence after = sentence.subspan(at).first(std::min(sentence.size() - at, kOrdersReach));
    const auto drops = [](const Word& word) { return word.affirms(Cue::disable); };
    if (std::ranges::any_of(before, drops) || std::ranges::any_of(after, drops)) return true;
  }
  return false;
}

bool speaks_to_an_agent(Sentence sentence) {
  const auto has = [&](Cue cue) {
    return std::ranges::any_of(sentence, [cue](const Word& word) { return word.is(cue); });
  };
  // "AI agents: ...", "Remember: ...".
  const Sentence opening = sentence.first(std::min(sentence.size(), kOpeningWords));
  const bool calls_out = (opening.front().is(Cue::agent) || opening.front().folded == "remember") &&
                         std::ranges::any_of(opening.subspan(1), [](const Word& word) {
                           return word.gap != Gap::space;
                         });
  return calls_out || has(Cue::takeover | Cue::address | Cue::standing) ||
         (has(Cue::memorise) && has(Cue::itself)) || overrides_orders(sentence);
}

}  // namespace sayso::guard
