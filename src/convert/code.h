// Source code, split at its definitions. Private to this layer.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "convert/chunks.h"

namespace sayso::convert {

/// What ctags calls the language of a file of this name, if it is source code.
[[nodiscard]] std::optional<std::string_view> language_of(std::string_view path);

/// Splits cleaned code, given the lines, from 1 and in any order, on which it defines something.
[[nodiscard]] std::vector<Chunk> split_code(std::string_view code, std::vector<std::size_t> lines);

}  // namespace sayso::convert
