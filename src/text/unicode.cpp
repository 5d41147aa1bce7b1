#include "text/unicode.h"

#include <utf8proc.h>

#include "text/characters.h"

namespace sayso::text {
namespace {

bool is_continuation(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80; }

/// The capital of "ı" is "I" and that of "i" is "İ", so without a language the four are one letter.
char32_t without_case(char32_t code) {
  if (code == U'İ') return U'i';
  return static_cast<char32_t>(
      utf8proc_tolower(utf8proc_toupper(static_cast<utf8proc_int32_t>(code))));
}

}  // namespace

bool is_valid_utf8(std::string_view bytes) {
  for (std::size_t at = 0; at < bytes.size();) {
    const auto [code, size] = character_at(bytes, at);
    if (code == kReplacementCharacter && size == 1) return false;
    at += size;
  }
  return true;
}

std::string_view prefix(std::string_view text, std::size_t bytes) {
  if (text.size() <= bytes) return text;
  while (bytes > 0 && is_continuation(text[bytes])) --bytes;
  return text.substr(0, bytes);
}

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(skip_characters(text, 0, is_space));
  while (!text.empty()) {
    const std::size_t last = prefix(text, text.size() - 1).size();
    if (skip_characters(text, last, is_space) < text.size()) break;
    text = text.substr(0, last);
  }
  return text;
}

std::string one_line(std::string_view text) {
  std::string line;
  line.reserve(text.size());
  bool after_space = false;
  for (std::size_t at = 0; at < text.size();) {
    const auto [code, size] = character_at(text, at);
    const bool space = is_space(code);
    if (!space) {
      if (after_space && !line.empty()) line += ' ';
      line += text.substr(at, size);
    }
    after_space = space;
    at += size;
  }
  return line;
}

std::string case_folded(std::string_view text) {
  std::string result;
  for (std::size_t at = 0; at < text.size();) {
    const auto [code, size] = character_at(text, at);
    append(result, without_case(code));
    at += size;
  }
  return result;
}

std::string comparable(std::string_view text) {
  const std::string line = composed(one_line(text));
  std::string result;
  for (std::size_t at = 0; at < line.size();) {
    const auto [code, size] = character_at(line, at);
    at += size;
    // A dot that stands alone is an argument, as in `git add .` or `cd ..`.
    const bool closes = at == line.size() && (code == U'.' || code == U'。') &&
                        !result.ends_with(' ') && !result.ends_with('.');
    if (!closes) append(result, without_case(code));
  }
  return result;
}

}  // namespace sayso::text
