#include <algorithm>
#include <optional>

#include "text/ascii.h"
#include "text/sensitive.h"
#include "text/token_formats.h"

namespace sayso::text {
namespace {

constexpr auto kNone = std::string_view::npos;

bool is_in(Alphabet alphabet, char c) {
  switch (alphabet) {
    case Alphabet::hex:
      return ascii::is_digit(c) || ascii::is_one_of(ascii::to_lower(c), "abcdef");
    case Alphabet::capitals:
      return ascii::is_digit(c) || ascii::is_upper(c);
    case Alphabet::alnum:
      return ascii::is_alnum(c);
    case Alphabet::url_safe:
      return ascii::is_alnum(c) || ascii::is_one_of(c, "-_");
    case Alphabet::dotted:
      return ascii::is_alnum(c) || ascii::is_one_of(c, "-_.");
    case Alphabet::base64:
      return ascii::is_alnum(c) || ascii::is_one_of(c, "-_+/=");
  }
  return false;
}

constexpr std::size_t pair_index(std::string_view text, std::size_t at) {
  return (text[at] & 0x7FU) * 128 + (text[at + 1] & 0x7FU);
}

/// The first two bytes of every prefix, which rule out nearly every place in a text at once.
constexpr auto kOpenings = [] {
  std::array<bool, 128 * 128> openings{};
  for (const TokenFormat& format : kTokenFormats) openings.at(pair_index(format.prefix, 0)) = true;
  return openings;
}();

/// A word also starts after an escape such as "\n" or "%3D".
bool is_inside_word(std::string_view text, std::size_t at) {
  return ascii::is_alnum(text[at]) && ascii::is_alnum(ascii::peek(text, at - 1)) &&
         ascii::peek(text, at - 2) != '\\' && ascii::peek(text, at - 3) != '%';
}

/// Short lower-case words with joiners, as in "sk-learn-upgrade-notes-2026".
bool reads_as_words(std::string_view body) {
  constexpr std::size_t kLongestWord = 11;
  for (std::size_t at = 0; at < body.size();) {
    const std::size_t end = ascii::skip(body, at, ascii::is_alnum);
    if (end - at > kLongestWord) return false;
    at = end + 1;
  }
  return std::ranges::none_of(body, ascii::is_upper);
}

std::optional<Span> token_at(std::string_view text, std::size_t at) {
  constexpr std::size_t kJudged = 128;  // A bound, so that near misses cannot take quadratic time.
  for (const auto& [prefix, alphabet, shortest] : kTokenFormats) {
    if (text[at] != prefix.front() || !text.substr(at).starts_with(prefix)) continue;
    const auto fits = [set = alphabet](char c) { return is_in(set, c); };
    std::string_view body = text.substr(at + prefix.size(), kJudged);
    body = body.substr(0, ascii::skip(body, 0, fits));
    if (body.size() < shortest || reads_as_words(body)) continue;
    std::size_t end = ascii::skip(text, at + prefix.size(), fits);
    end = ascii::skip(text, end, ascii::is_alnum);
    while (text[end - 1] == '.') --end;
    return Span{at, end};
  }
  return std::nullopt;
}

void find_tokens(std::string_view text, std::vector<Span>& found) {
  for (std::size_t at = 0; at + 1 < text.size(); ++at) {
    if (!kOpenings[pair_index(text, at)] || is_inside_word(text, at)) continue;
    if (const auto token = token_at(text, at)) {
      found.push_back(*token);
      at = token->end - 1;
    }
  }
}

/// Where the base64 lines of a key that has lost its last line end.
std::size_t skip_key_lines(std::string_view text, std::size_t at) {
  constexpr std::size_t kShortestLine = 16;
  while (true) {
    const std::size_t line = ascii::skip(text, at, ascii::is_space);
    const std::size_t end =
        ascii::skip(text, line, [](char c) { return is_in(Alphabet::base64, c) || c == '\\'; });
    if (end - line < kShortestLine) return at;
    at = end;
  }
}

/// PEM, OpenSSH and OpenPGP blocks. Certificates and public keys are no secret.
void find_private_keys(std::string_view text, std::vector<Span>& found) {
  constexpr std::string_view kDashes = "-----";
  constexpr std::string_view kBegin = "-----BEGIN ";
  for (auto at = text.find(kBegin); at != kNone; at = text.find(kBegin, at + 1)) {
    const std::size_t label_end = text.find(kDashes, at + kBegin.size());
    if (label_end == kNone) return;
    if (text.substr(at, label_end - at).substr(0, 48).find("PRIVATE KEY") == kNone) continue;
    const std::size_t body = label_end + kDashes.size();
    const std::size_t footer = std::min(text.find(kDashes, body), text.size());
    const std::size_t last =
        text.substr(footer).starts_with("-----END ") ? text.find(kDashes, footer + 9) : kNone;
    const std::size_t end =
        last != kNone ? last + kDashes.size() : skip_key_lines(text.substr(0, footer), body);
    if (end > body) found.push_back({at, end});
  }
}

void find_url_passwords(std::string_view text, std::vector<Span>& found) {
  for (auto at = text.find("://"); at != kNone; at = text.find("://", at + 1)) {
    const std::size_t start = at + 3;
    const std::size_t end = ascii::skip(
        text, start, [](char c) { return !ascii::is_space(c) && !ascii::is_one_of(c, "/\"'`"); });
    const std::string_view authority = text.substr(start, end - start);
    const std::size_t colon = authority.find(':');
    const std::size_t host = authority.rfind('@');
    if (host == kNone || colon > host) continue;
    if (!is_placeholder(authority.substr(colon + 1, host - colon - 1))) {
      found.push_back({start + colon + 1, start + host});
    }
  }
}

}  // namespace

std::vector<Span> find_shaped_secrets(std::string_view text) {
  std::vector<Span> found;
  find_tokens(text, found);
  find_private_keys(text, found);
  find_url_passwords(text, found);
  return found;
}

}  // namespace sayso::text
