#pragma once

#include "mcp/tools.h"

namespace sayso::mcp {

/// An agent can set off what the user has arranged. It cannot share, invite or join.
[[nodiscard]] Tools sync_tools();

}  // namespace sayso::mcp
