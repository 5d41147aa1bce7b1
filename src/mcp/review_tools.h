#pragma once

#include "mcp/tools.h"

namespace sayso::mcp {

/// The toolset `proposals`. It has no tool for a verdict, which only a user can give.
[[nodiscard]] Tools proposal_tools();

}  // namespace sayso::mcp
