// Claude Code keeps a user's hooks in one file and their MCP servers in another.
#pragma once

#include "connect/connect.h"

namespace sayso::connect {
namespace claude_code {

[[nodiscard]] bool is_installed(const Machine& machine);
[[nodiscard]] Plan plan_connect(const Machine& machine);
[[nodiscard]] Plan plan_disconnect(const Machine& machine);

}  // namespace claude_code

inline constexpr Host kClaudeCode{.name = "claude",
                                  .title = "Claude Code",
                                  .is_installed = claude_code::is_installed,
                                  .plan_connect = claude_code::plan_connect,
                                  .plan_disconnect = claude_code::plan_disconnect};

}  // namespace sayso::connect
