#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace sayso::hosts {

/// The agent that started this process, if the environment shows that one did.
[[nodiscard]] std::optional<std::string> agent_in_environment();

/// The same name for the same host, from what its MCP client calls itself.
[[nodiscard]] std::string agent_of_client(std::string_view client_name);

}  // namespace sayso::hosts
