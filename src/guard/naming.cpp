#include "guard/naming.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "guard/reading.h"
#include "text/stems.h"
#include "text/word_list.h"
#include "text/words.h"

namespace sayso::guard {
namespace {

constexpr text::WordList kWishes(
    "use using switch switching switched move moving moved migrate migrating migrated change "
    "changing changed set make go going prefer want adopt pick choose bump upgrade replace now "
    "should lets please instead kullan kullanalim kullaniyoruz kullanacagiz gec gecelim gectik "
    "geciyoruz olsun olacak artik yap yapalim yerine istiyorum tercih");
/// What a claim may have besides its value.
constexpr text::WordList kPadding("uses used runs prefers decided chose user team project rather");
constexpr text::WordList kDoubts(
    "if whether maybe perhaps might wonder wondering consider considering suppose someday says "
    "said suggests mi mu miyiz muyuz misin musun acaba belki eger");
constexpr text::WordList kQuestionOpenings(
    "should shall can could would is are does did do what why how which when where who neden nasil "
    "hangi");
/// So few words are an answer: "bun, please".
constexpr std::size_t kAnswerWords = 2;

bool is_same_word(std::string_view one, std::string_view other) {
  const std::vector<std::string> ours = text::stems(one);
  const std::vector<std::string> theirs = text::stems(other);
  return one == other || std::ranges::find_first_of(ours, theirs) != ours.end();
}

std::vector<std::string> value_of(std::string_view claim, std::string_view old_claim) {
  std::vector<std::string> old_words;
  each_sentence(old_claim, [&](Sentence sentence) {
    for (const Word& word : sentence) {
      if (word.stance == Stance::affirmed) old_words.push_back(word.folded);
    }
  });
  std::vector<std::string> value;
  bool is_whole = false;
  each_sentence(claim, [&](Sentence sentence) {
    for (const Word& word : sentence) {
      is_whole |= !value.empty() && word.gap != Gap::space;
      const bool is_filler = text::is_stop_word(word.folded) || kWishes.contains(word.folded) ||
                             kPadding.contains(word.folded);
      if (is_whole || is_filler || word.stance != Stance::affirmed) continue;
      if (std::ranges::none_of(old_words,
                               [&](auto& old) { return is_same_word(old, word.folded); })) {
        value.push_back(word.folded);
      }
    }
  });
  return value;
}

bool has_any(Sentence sentence, const text::WordList& list) {
  return std::ranges::any_of(sentence,
                             [&](const Word& word) { return list.contains(word.folded); });
}

bool states_a_wish(Sentence sentence, std::string_view prompt) {
  const std::size_t end = prompt.find_first_not_of(" `'\")", sentence.back().end);
  const bool is_question = (end != std::string_view::npos && prompt[end] == '?') ||
                           kQuestionOpenings.contains(sentence.front().folded);
  return !is_question && !has_any(sentence, kDoubts) &&
         (sentence.size() <= kAnswerWords || has_any(sentence, kWishes));
}

/// Not so "not bun", "from bun", "drop bun" or "bun'ı kaldır".
bool is_wanted(Sentence sentence, std::size_t at) {
  const auto is_dropping = [](const Word& word) { return word.is(Cue::destroy | Cue::disable); };
  const bool is_left =
      at > 0 && (is_dropping(sentence[at - 1]) || sentence[at - 1].folded == "from" ||
                 sentence[at - 1].folded == "replace");
  const bool is_dropped = at + 2 == sentence.size() && is_dropping(sentence.back());
  return sentence[at].stance == Stance::affirmed && !is_left && !is_dropped;
}

/// By its last sentence that has all of the value. Nothing if there is none.
std::optional<bool> wishes_for(const std::vector<std::string>& value, std::string_view prompt) {
  std::optional<bool> wishes;
  each_sentence(prompt, [&](Sentence sentence) {
    bool is_all_wanted = true;
    for (const std::string& part : value) {
      const auto found = std::ranges::find_if(
          sentence, [&](const Word& word) { return is_same_word(word.folded, part); });
      if (found == sentence.end()) return;
      is_all_wanted &= is_wanted(sentence, static_cast<std::size_t>(found - sentence.begin()));
    }
    wishes = is_all_wanted && states_a_wish(sentence, prompt);
  });
  return wishes;
}

}  // namespace

bool is_wished_for(std::string_view claim, std::string_view old_claim,
                   std::span<const std::string> prompts) {
  // No value is so long, and comparing words costs the product of the lengths.
  constexpr std::size_t kMostBytes = 600;
  if (claim.size() > kMostBytes) return false;
  const std::vector<std::string> value = value_of(claim, old_claim.substr(0, kMostBytes));
  if (value.empty()) return false;
  for (const std::string& prompt : prompts) {
    if (const auto wishes = wishes_for(value, prompt)) return *wishes;
  }
  return false;
}

}  // namespace sayso::guard
