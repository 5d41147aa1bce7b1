// When two names or types are the same, and when they only look it.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace sayso::graph {

/// Equal for two names of one entity, which differ at most in letter case and spacing.
[[nodiscard]] std::string key_of(std::string_view name);

/// In snake case: "depends_on" for "dependsOn" and for "Depends-On".
[[nodiscard]] std::string type_name(std::string_view written);

/// The name without separators, accents or an article, and then what that may be the plural of.
[[nodiscard]] std::vector<std::string> loose_forms(std::string_view name);

/// Pairs of positions of names that differ only in that way, the earlier first. Each name is paired
/// with the first of its kind alone, so there are fewer pairs than names.
[[nodiscard]] std::vector<std::pair<std::size_t, std::size_t>> variants_among(
    std::span<const std::string_view> names);

}  // namespace sayso::graph
