// Chains and review items, for people and for programs.
#pragma once

#include <string>
#include <vector>

#include "cli/json.h"
#include "memory/review.h"
#include "memory/why.h"

namespace sayso::cli {

[[nodiscard]] std::string show(const memory::Chain& chain);
[[nodiscard]] Json to_json(const memory::Chain& chain);

/// "3fa91c07 becomes superseded, 81c2d0e4 becomes current".
[[nodiscard]] std::string show(const std::vector<memory::Change>& changes);
[[nodiscard]] Json to_json(const std::vector<memory::Change>& changes);

/// `graph_preview` says what accepting it would do to the graph, if it is about that.
[[nodiscard]] std::string show(const memory::ReviewItem& item,
                               const std::vector<std::string>& graph_preview);
[[nodiscard]] Json to_json(const memory::ReviewItem& item,
                           const std::vector<std::string>& graph_preview);

}  // namespace sayso::cli
