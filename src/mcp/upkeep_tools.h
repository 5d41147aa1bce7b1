#pragma once

#include "mcp/tools.h"

namespace sayso::mcp {

/// `gc` and `status`.
[[nodiscard]] Tools upkeep_tools();

}  // namespace sayso::mcp
