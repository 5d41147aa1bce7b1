#pragma once

#include "mcp/tools.h"

namespace sayso::mcp {

/// The toolset `graph`. The tool `graph_walk` is the command `sayso graph walk`, and so on.
[[nodiscard]] Tools graph_tools();

}  // namespace sayso::mcp
