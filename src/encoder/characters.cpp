#include "encoder/characters.h"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <span>

#include "base/bytes.h"

namespace sayso::encoder {
namespace {

struct Range {
  char32_t first;
  char32_t last;
};

constexpr auto kSpaces = std::to_array<Range>({{0x9, 0xD},
                                               {0x20, 0x20},
                                               {0x85, 0x85},
                                               {0xA0, 0xA0},
                                               {0x1680, 0x1680},
                                               {0x2000, 0x200A},
                                               {0x2028, 0x2029},
                                               {0x202F, 0x202F},
                                               {0x205F, 0x205F},
                                               {0x3000, 0x3000}});
constexpr auto kAsciiPunctuation =
    std::to_array<Range>({{'!', '/'}, {':', '@'}, {'[', '`'}, {'{', '~'}});
constexpr auto kIdeographs = std::to_array<Range>({{0x3400, 0x4DBF},
                                                   {0x4E00, 0x9FFF},
                                                   {0xF900, 0xFAFF},
                                                   {0x20000, 0x2A6DF},
                                                   {0x2A700, 0x2B81F},
                                                   {0x2B920, 0x2CEAF},
                                                   {0x2F800, 0x2FA1F}});

bool within(std::span<const Range> sorted, char32_t character) {
  const auto range = std::ranges::lower_bound(sorted, character, {}, &Range::last);
  return range != sorted.end() && range->first <= character;
}

utf8proc_category_t category(char32_t character) {
  return utf8proc_category(static_cast<utf8proc_int32_t>(character));
}

}  // namespace

char32_t take_character(std::string_view& text) {
  utf8proc_int32_t character = 0;
  const auto size = utf8proc_iterate(unsigned_data(text), std::ssize(text), &character);
  text.remove_prefix(size > 0 ? static_cast<std::size_t>(size) : 1);
  return size > 0 ? static_cast<char32_t>(character) : kReplacementCharacter;
}

void append_character(std::string& text, char32_t character) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  const auto size = utf8proc_encode_char(static_cast<utf8proc_int32_t>(character), bytes.data());
  text.append(reinterpret_cast<const char*>(bytes.data()), static_cast<std::size_t>(size));
}

bool is_space(char32_t character) { return within(kSpaces, character); }

bool is_invisible(char32_t character) {
  if (character == '\t' || character == '\n' || character == '\r') return false;
  const auto kind = category(character);
  return kind == UTF8PROC_CATEGORY_CC || kind == UTF8PROC_CATEGORY_CF ||
         kind == UTF8PROC_CATEGORY_CO;
}

bool is_accent(char32_t character) { return category(character) == UTF8PROC_CATEGORY_MN; }

bool is_punctuation(char32_t character) {
  const auto kind = category(character);
  return within(kAsciiPunctuation, character) ||
         (kind >= UTF8PROC_CATEGORY_PC && kind <= UTF8PROC_CATEGORY_PO);
}

bool is_ideograph(char32_t character) { return within(kIdeographs, character); }

}  // namespace sayso::encoder
