#include "text/visible.h"

#include <array>

#include "text/ascii.h"
#include "text/characters.h"

namespace sayso::text {
namespace {

constexpr char kEscape = '\x1B';
constexpr char32_t kKeycap = 0x20E3;
constexpr auto kControls = std::to_array<CodeRange>({{0x00, 0x1F}, {0x7F, 0x9F}});
constexpr auto kLineEnds = std::to_array<CodeRange>({{0x0B, 0x0D}, {0x85, 0x85}, {0x2028, 0x2029}});
constexpr auto kJoiners = std::to_array<CodeRange>({{0x200C, 0x200D}});
constexpr auto kEmojiSelectors = std::to_array<CodeRange>({{0xFE0E, 0xFE0F}});
constexpr auto kEmoji = std::to_array<CodeRange>(
    {{0xA9, 0xA9}, {0xAE, 0xAE}, {0x203C, 0x2BFF}, {0x3297, 0x3299}, {0x1F000, 0x1FAFF}});
/// Arabic, and the scripts of India and South-East Asia.
constexpr auto kJoiningScripts = std::to_array<CodeRange>({{0x0600, 0x109F}, {0x1780, 0x17FF}});

bool is_plain(char c) { return (c >= ' ' && c <= '~') || c == '\n' || c == '\t'; }

/// Where the terminal escape sequence (ECMA-48) that starts at `at` ends.
std::size_t skip_escape(std::string_view text, std::size_t at) {
  const char kind = ascii::peek(text, at + 1);
  if (kind == ']') {  // A title or link. The control character that ends it goes like any other.
    return ascii::skip(text, at + 2, [](char c) { return static_cast<unsigned char>(c) >= ' '; });
  }
  const std::size_t last =
      kind == '[' ? ascii::skip(text, at + 2, [](char c) { return c >= ' ' && c <= '?'; })
                  : ascii::skip(text, at + 1, [](char c) { return c > ' ' && c <= '/'; });
  const char final_byte = ascii::peek(text, last);
  return final_byte >= '0' && final_byte <= '~' ? last + 1 : last;
}

/// Whether an invisible character changes how its neighbours are drawn. A run of them never does,
/// so none can carry a hidden message.
bool shapes(char32_t before, char32_t code, char32_t after) {
  if (is_in(kEmojiSelectors, code)) {
    return is_in(kEmoji, before) ? !is_invisible(before) : after == kKeycap;
  }
  if (!is_in(kJoiners, code) || is_invisible(after) || is_space(after)) return false;
  if (is_in(kJoiningScripts, before)) return is_in(kJoiningScripts, after);
  return (is_in(kEmoji, before) || is_in(kEmojiSelectors, before)) && is_in(kEmoji, after);
}

std::string without_unseen(std::string_view raw) {
  std::string text;
  text.reserve(raw.size());
  char32_t before = 0;
  for (std::size_t at = 0; at < raw.size();) {
    if (const std::size_t end = ascii::skip(raw, at, is_plain); end > at) {
      text += raw.substr(at, end - at);
      before = static_cast<unsigned char>(text.back());
      at = end;
      continue;
    }
    const auto [code, size] = character_at(raw, at);
    const std::size_t end = code == kEscape ? skip_escape(raw, at) : at + size;
    if (is_in(kLineEnds, code)) {
      if (!raw.substr(at).starts_with("\r\n")) text += '\n';
      before = U'\n';
    } else if (is_invisible(code) ? shapes(before, code, character_at(raw, end).code)
                                  : !is_in(kControls, code)) {
      text += code == kReplacementCharacter ? "\uFFFD" : raw.substr(at, size);
      before = code;
    }
    at = end;
  }
  return text;
}

}  // namespace

std::string visible_text(std::string_view raw) {
  const std::string seen = without_unseen(raw);
  std::string text = composed(seen);
  // Composing may change the neighbours for whose sake a joiner was kept.
  if (text != seen) text = composed(without_unseen(text));
  return text;
}

bool hides_something(std::string_view raw) { return without_unseen(raw) != raw; }

}  // namespace sayso::text
