// The files that a claim's words may name, and the things in them that they name.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace sayso::memory {

/// The words that could be paths, such as "src/cart.ts" in "see src/cart.ts:40", and "Makefile".
[[nodiscard]] std::vector<std::string> possible_paths(std::string_view claim);

/// Whether the code has the name as a whole word, in the same letter case.
[[nodiscard]] bool has_name(std::string_view code, std::string_view name);

/// The words that both have and that are names: by their shape, by the way that the claim writes
/// them, or since the code declares them. Those of the claim's paths do not count.
[[nodiscard]] std::vector<std::string> shared_names(std::string_view claim, std::string_view code,
                                                    const std::vector<std::string>& paths);

}  // namespace sayso::memory
