#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace sayso::text {

/// About how many tokens the o200k tokenizer makes of the text.
[[nodiscard]] std::size_t estimate_tokens(std::string_view text);

/// The text if it has at most `bytes` bytes. Otherwise its start and "…", within `bytes`, cut after
/// a clause where one is near, and never inside a command, code span, quotation, path or flag.
[[nodiscard]] std::string shorten(std::string_view text, std::size_t bytes);

}  // namespace sayso::text
