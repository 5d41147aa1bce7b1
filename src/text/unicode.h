#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace sayso::text {

[[nodiscard]] bool is_valid_utf8(std::string_view bytes);

/// The longest start of `text` that has at most `bytes` bytes and splits no character.
[[nodiscard]] std::string_view prefix(std::string_view text, std::size_t bytes);

/// Without white space at either end.
[[nodiscard]] std::string_view trimmed(std::string_view text);

/// Each run of white space, line ends included, as one space, and none at the ends.
[[nodiscard]] std::string one_line(std::string_view text);

/// Equal for two texts that differ only in letter case.
[[nodiscard]] std::string case_folded(std::string_view text);

/// Equal for two texts that differ only in letter case, spacing or a closing full stop.
[[nodiscard]] std::string comparable(std::string_view text);

}  // namespace sayso::text
