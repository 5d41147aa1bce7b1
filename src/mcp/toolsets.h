// The tools that a user must ask for, since every session pays for each tool's schema.
#pragma once

#include <string>
#include <vector>

#include "mcp/tools.h"

namespace sayso::mcp {

/// With commas between.
[[nodiscard]] std::string toolset_names();

/// The default tools, and those of the named sets. Throws Failure::usage for an unknown name.
[[nodiscard]] Tools tools_with(const std::vector<std::string>& toolsets);

}  // namespace sayso::mcp
