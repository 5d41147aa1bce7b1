#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace sayso::text {

enum class CodeSpans : std::uint8_t { kept, escaped };

/// One line that Markdown shows as it is written: no tag, link, image or emphasis.
[[nodiscard]] std::string escape_markdown(std::string_view written,
                                          CodeSpans spans = CodeSpans::kept);

/// The inverse. A backslash that escapes nothing stays, as in a path or a pattern that was typed.
[[nodiscard]] std::string unescape_markdown(std::string_view line);

}  // namespace sayso::text
