#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <string>

#include "text/ascii.h"
#include "text/sensitive.h"
#include "text/word_list.h"

namespace sayso::text {
namespace {

std::string without_separators(std::string_view written) {
  std::string kept(written);
  std::erase_if(kept, [](char c) { return !ascii::is_alnum(c); });
  return kept;
}

/// Not a Git remote, an image such as "logo@2x.png", or in a domain that RFC 2606 reserves.
bool is_personal_address(std::string_view written) {
  static constexpr WordList kOtherEndings{
      "example invalid jpg localhost png service svg test webp"};
  static constexpr WordList kExampleDomains{"example.com example.net example.org"};
  const std::string address = ascii::lowered(written);
  return !address.starts_with("git@") &&
         !kExampleDomains.contains(address.substr(address.find('@') + 1)) &&
         !kOtherEndings.contains(address.substr(address.rfind('.') + 1));
}

bool is_phone_number(std::string_view written) {
  const auto digits = std::ranges::count_if(written, ascii::is_digit);
  return digits >= 9 && digits <= 15;
}

bool passes_luhn(std::string_view written) {
  const std::string digits = without_separators(written);
  int sum = 0;
  for (std::size_t at = 0; at < digits.size(); ++at) {
    const int value = (digits[at] - '0') * ((digits.size() - at) % 2 == 0 ? 2 : 1);
    sum += value / 10 + value % 10;
  }
  return sum % 10 == 0;
}

bool is_iban(std::string_view written) {
  std::string symbols = without_separators(written);
  std::ranges::rotate(symbols, symbols.begin() + 4);
  int rest = 0;
  for (const char c : symbols) {
    rest = (ascii::is_digit(c) ? rest * 10 + (c - '0') : rest * 100 + (c - 'A' + 10)) % 97;
  }
  return rest == 1;
}

bool is_turkish_id(std::string_view digits) {
  const auto digit = [digits](std::size_t at) { return digits[at] - '0'; };
  const int odd = digit(0) + digit(2) + digit(4) + digit(6) + digit(8);
  const int even = digit(1) + digit(3) + digit(5) + digit(7);
  return (odd * 7 + even * 9) % 10 == digit(9) && (odd + even + digit(9)) % 10 == digit(10);
}

bool is_social_security_number(std::string_view written) {
  return !written.starts_with("000") && !written.starts_with("666") && !written.starts_with('9');
}

struct Kind {
  RE2 pattern;
  bool (*is_genuine)(std::string_view);
};

const auto& kinds() {
  static const std::array<Kind, 7> kKinds{{
      {R"([\w.%+-]+@(?:[A-Za-z0-9-]+\.)+[A-Za-z]{2,}\b)", is_personal_address},
      {R"(\B\+[1-9](?:[ ().-]{0,2}\d){8,14}\b)", is_phone_number},
      {R"(\(0?\d{3}\) ?\d{3}[ -]\d\d ?\d\d\b|\b\d{3}-\d{3}-\d{4}\b|\b05\d\d ?\d{3} ?\d\d ?\d\d\b)",
       is_phone_number},
      {R"(\b(?:[2-6]\d{3}(?:[ -]?\d{4}){3}|3[47]\d\d[ -]?\d{6}[ -]?\d{5})\b)", passes_luhn},
      {R"(\b[A-Z]{2}\d\d(?: ?[A-Z0-9]{4}){2,7}(?: ?[A-Z0-9]{1,3})?\b)", is_iban},
      {R"(\b[1-9]\d{10}\b)", is_turkish_id},
      {R"(\b\d{3}-\d\d-\d{4}\b)", is_social_security_number},
  }};
  return kKinds;
}

}  // namespace

std::vector<Span> find_personal_data(std::string_view text) {
  std::vector<Span> found;
  for (const auto& [pattern, is_genuine] : kinds()) {
    re2::StringPiece match;
    for (std::size_t at = 0; pattern.Match(text, at, text.size(), RE2::UNANCHORED, &match, 1);) {
      const auto begin = static_cast<std::size_t>(match.data() - text.data());
      at = begin + match.size();
      if (is_genuine(text.substr(begin, match.size()))) found.push_back({begin, at});
    }
  }
  return found;
}

}  // namespace sayso::text
