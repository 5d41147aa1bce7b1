// MCP for a coding agent, over stdio: one message a line.
#pragma once

#include <istream>
#include <ostream>
#include <string>
#include <vector>

#include "memory/home.h"
#include "memory/scope.h"

namespace sayso::mcp {

/// Answers requests in order until the input ends. It serves clients that open with `initialize`
/// and those that open with `server/discover`, and holds the store only while it answers.
/// `toolsets` are as for tools_with.
void serve(const memory::Home& home, const memory::Place& place,
           const std::vector<std::string>& toolsets, std::istream& input, std::ostream& output);

}  // namespace sayso::mcp
