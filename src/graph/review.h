#pragma once

#include <string>
#include <vector>

#include "memory/review.h"

namespace sayso::graph {

/// What accepting the item would do to its project's graph. Nothing unless it is a merge or split.
[[nodiscard]] std::vector<std::string> preview(memory::Engine& engine,
                                               const memory::ReviewItem& item);

}  // namespace sayso::graph
