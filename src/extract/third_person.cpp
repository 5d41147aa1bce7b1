#include "extract/third_person.h"

#include <algorithm>
#include <array>
#include <span>

#include "extract/language/personal.h"
#include "text/ascii.h"

namespace sayso::extract {
namespace {

struct Swap {
  std::string_view from;
  std::string_view to;
};

constexpr auto kIrregular = std::to_array<Swap>({
    {"am", "is"},
    {"'m", "is"},
    {"have", "has"},
    {"'ve", "has"},
    {"'ll", "will"},
    {"'d", "would"},
    {"dont", "does not"},
    {"cant", "cannot"},
});
constexpr auto kPronouns = std::to_array<Swap>({
    {"i", "they"},
    {"me", "them"},
    {"my", "their"},
    {"mine", "theirs"},
    {"myself", "themselves"},
    {"'m", "'re"},
});
constexpr auto kTails = std::to_array<std::string_view>({"%", "$", "€", "£", "°", "\"", "”", "`"});
constexpr WordList kUnchanged{
    "will can cannot could would should must was had did got went grew bought quit took made saw "
    "knew thought ate drank"};

std::string_view swapped(std::span<const Swap> swaps, const text::Token& token) {
  const auto found = std::ranges::find(swaps, token.folded, &Swap::from);
  return found == swaps.end() ? std::string_view{} : found->to;
}

std::string conjugated(const text::Token& verb) {
  if (const auto irregular = swapped(kIrregular, verb); !irregular.empty())
    return std::string(irregular);
  const std::string& word = verb.folded;
  if (kUnchanged.contains(word) || (word.ends_with("ed") && !word.ends_with("eed"))) return word;
  const char before_last = text::ascii::peek(word, word.size() - 2);
  if (word.ends_with('y') && !text::ascii::is_one_of(before_last, "aeiou")) {
    return word.substr(0, word.size() - 1) + "ies";
  }
  const bool hisses =
      word.ends_with("ch") || word.ends_with("sh") || text::ascii::is_one_of(word.back(), "sxzo");
  return word + (hisses ? "es" : "s");
}

const char* end_of(const text::Token& word) {
  const char* end = word.written.data() + word.written.size();
  // The token of "don't" is written "don".
  const bool is_cut =
      word.folded.ends_with("nt") && text::ascii::is_one_of(word.written.back(), "nN");
  return is_cut ? end + (*end == '\'' ? 2 : std::string_view("’t").size()) : end;
}

/// Empty for a word that stays as it is.
std::string_view said_of_another(Tokens words, std::size_t at) {
  const text::Token& word = words[at];
  const bool follows_i = at > 0 && words[at - 1].folded == "i";
  if (follows_i && word.folded == "am") return "are";
  if (follows_i && word.folded == "was") return "were";
  // "World War I", "Portland, ME".
  const bool is_name = word.written == "ME" || (word.written == "I" && at + 1 == words.size());
  return is_name ? "" : swapped(kPronouns, word);
}

/// The words that follow the first, with all that stands between them and the speaker as "they".
std::string after_first(Tokens words) {
  std::string rest;
  for (std::size_t at = 1; at < words.size(); ++at) {
    const char* start = words[at].written.data();
    rest.append(end_of(words[at - 1]), start);
    const std::string_view other = said_of_another(words, at);
    rest += other.empty() ? std::string_view(start, end_of(words[at])) : other;
  }
  return rest;
}

std::string of_possession(Tokens clause) {
  const auto ending = std::ranges::find(clause, "'s", &text::Token::folded);
  if (ending == clause.end() || std::ranges::count(clause, "is", &text::Token::folded) > 0) {
    return "User's" + after_first(clause);
  }
  // "My name's Sam".
  return "User's" + after_first({clause.begin(), ending}) + " is" +
         after_first({ending, clause.end()});
}

std::string of_speaker(Tokens clause) {
  if (clause.front().folded == "i") clause = clause.subspan(1);
  std::string opening = "User ";
  for (; clause.size() > 1 && personal::kAdverbs.contains(clause.front().folded);
       clause = clause.subspan(1)) {
    opening += clause.front().folded + " ";
  }
  const std::string verb = conjugated(clause.front());
  const bool has_got = verb == "has" && clause.size() > 1 && clause[1].folded == "got";
  return opening + verb + after_first(clause.subspan(has_got ? 1 : 0));
}

/// What belongs to the last word and is no part of its token: "50%", "the U.S.".
std::string_view tail_of(const text::Token& last, std::string_view sentence) {
  const std::string_view rest(end_of(last), sentence.data() + sentence.size());
  if (is_initialism(last.written)) return ".";
  const auto* tail =
      std::ranges::find_if(kTails, [&](std::string_view one) { return rest.starts_with(one); });
  return tail == kTails.end() ? "" : *tail;
}

}  // namespace

bool is_initialism(std::string_view word) {
  return word.size() == 3 && word[1] == '.' && !text::ascii::is_digit(word[0]);
}

std::string in_third_person(Tokens clause, std::string_view sentence) {
  const std::string& first = clause.front().folded;
  std::string text;
  if (first == "call") {
    text = "User goes by" + after_first(clause.subspan(1));
  } else {
    text = first == "my" ? of_possession(clause) : of_speaker(clause);
  }
  text += tail_of(clause.back(), sentence);
  if (std::ranges::count(text, '(') > std::ranges::count(text, ')')) text += ')';
  return text;
}

}  // namespace sayso::extract
