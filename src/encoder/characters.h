// Characters, classed as Hugging Face's `tokenizers` classes them.
#pragma once

#include <string>
#include <string_view>

namespace sayso::encoder {

inline constexpr char32_t kReplacementCharacter = 0xFFFD;

/// Removes the first character of a text that is not empty. A stray byte reads as U+FFFD.
char32_t take_character(std::string_view& text);
void append_character(std::string& text, char32_t character);

[[nodiscard]] bool is_space(char32_t character);
/// Control, format and private-use characters, but not tabs or line ends.
[[nodiscard]] bool is_invisible(char32_t character);
[[nodiscard]] bool is_accent(char32_t character);
/// Takes in the symbols of ASCII too.
[[nodiscard]] bool is_punctuation(char32_t character);
[[nodiscard]] bool is_ideograph(char32_t character);

}  // namespace sayso::encoder
