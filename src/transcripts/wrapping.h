// Taking off what hosts put around the words of a person or a model.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "text/characters.h"
#include "text/unicode.h"

namespace sayso::transcripts {

using text::trimmed;

[[nodiscard]] bool starts_with_any(std::string_view text, std::span<const std::string_view> starts);

/// What follows the first `mark`, or all of the text if it has none.
[[nodiscard]] std::string_view after(std::string_view text, std::string_view mark);

/// The text without all from the first `<tag>` to the last `</tag>`. The last, because a file that
/// is quoted inside may itself hold a closing tag.
[[nodiscard]] std::string without_element(std::string_view text, std::string_view tag);

/// Adds a part of a message, unless it is blank, with an empty line before any but the first.
void add_paragraph(std::string& text, std::string_view paragraph);

}  // namespace sayso::transcripts
