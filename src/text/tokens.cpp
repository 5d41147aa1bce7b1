// With no vocabulary, tokens are counted by summing the chance that one starts at each character.
#include <algorithm>
#include <cmath>

#include "text/budget.h"
#include "text/characters.h"
#include "text/token_costs.h"

namespace sayso::text {
namespace {

using token_costs::kRanges;
using token_costs::kSingles;

constexpr std::size_t kDigitsPerToken = 3;

std::size_t class_of(char32_t code) {
  if (const std::size_t single = kSingles.find(code); single != std::u32string_view::npos) {
    return single;
  }
  const auto* const range = std::ranges::find_if(
      kRanges, [code](CodeRange some) { return some.first <= code && code <= some.last; });
  return kSingles.size() + static_cast<std::size_t>(range - kRanges.begin());
}

double pair_cost(char32_t before, char32_t code) {
  return (token_costs::kSteps.at(class_of(before))[class_of(code)] - '0') /
         token_costs::kStepsPerToken;
}

bool is_latin_letter(char32_t code) { return code < 0x250 && is_letter(code); }

}  // namespace

std::size_t estimate_tokens(std::string_view text) {
  double inside_words = 0;
  double elsewhere = 0;
  std::size_t digits = 0;
  char32_t before = U'\n';
  for (std::size_t at = 0; at < text.size();) {
    const auto [code, size] = character_at(text, at);
    digits = code >= U'0' && code <= U'9' ? digits + 1 : 0;
    if (digits > 0) {
      elsewhere += digits % kDigitsPerToken == 1 ? 1 : 0;
    } else if (is_latin_letter(before) && is_latin_letter(code)) {
      // One table serves all languages, so it prices English too high and Turkish too low. The
      // line moves them apart again.
      inside_words +=
          token_costs::kLetterSlope * pair_cost(before, code) + token_costs::kLetterOffset;
    } else {
      elsewhere += pair_cost(before, code);
    }
    before = code;
    at += size;
  }
  const auto tokens =
      static_cast<std::size_t>(std::lround(elsewhere + std::max(inside_words, 0.0)));
  return text.empty() ? 0 : std::max<std::size_t>(tokens, 1);
}

}  // namespace sayso::text
