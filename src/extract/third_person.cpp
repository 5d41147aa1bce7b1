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

/// With all that stands between the words, and the speaker as "they".
std::string rest_of(Tokens words, const char* start) {
  std::string rest;
  for (std::string_view before; const text::Token& word : words) {
    rest.append(start, word.written.data());
    std::string_view other = swapped(kPronouns, word);
    if (before == "i" && word.folded == "am") other = "are";
    if (before == "i" && word.folded == "was") other = "were";
    rest += other.empty() ? word.written : other;
    start = word.written.data() + word.written.size();
    before = word.folded;
  }
  return rest;
}

const char* end_of(const text::Token& word) {
  const char* end = word.written.data() + word.written.size();
  // The token of "don't" is written "don".
  const bool is_cut = word.folded.ends_with("nt") && word.written.ends_with('n');
  return is_cut ? end + (*end == '\'' ? 2 : std::string_view("’t").size()) : end;
}

}  // namespace

std::string in_third_person(Tokens clause) {
  if (clause.front().folded == "my")
    return "User's" + rest_of(clause.subspan(1), end_of(clause[0]));
  if (clause.front().folded == "call")
    return "User goes by" + rest_of(clause.subspan(2), end_of(clause[1]));
  if (clause.front().folded == "i") clause = clause.subspan(1);
  std::string opening = "User ";
  for (; clause.size() > 1 && personal::kAdverbs.contains(clause.front().folded);
       clause = clause.subspan(1)) {
    opening += clause.front().folded + " ";
  }
  return opening + conjugated(clause.front()) + rest_of(clause.subspan(1), end_of(clause.front()));
}

}  // namespace sayso::extract
