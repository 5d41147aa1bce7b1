// Claims and entities that may be one and the same. Private to this layer.
#pragma once

#include <vector>

#include "memory/engine.h"

namespace sayso::gc {

/// Suggestions that have not been made before: a few a day, and none while many wait. In a large
/// project each day has its own share of the claims to look at.
[[nodiscard]] std::vector<log::Motion> find_merges(memory::Engine& engine,
                                                   const ProjectId& project);

}  // namespace sayso::gc
