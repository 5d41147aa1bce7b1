// How a host starts sayso, and how to tell such a command from another program's.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "connect/connect.h"

namespace sayso::connect {

struct Variable {
  std::string name;
  std::optional<std::string> value;
};

/// The variables that say where the store and the models are, as absolute paths where they are set.
[[nodiscard]] std::vector<Variable> carried_variables(const Machine& machine);

/// A shell command that runs the hook. It succeeds even if the program is gone or is too old to
/// know the command, since a hook's exit code can block the user's prompt.
[[nodiscard]] std::string hook_command(const Machine& machine, std::string_view host);

/// Whether a shell command runs the hook of any copy of sayso.
[[nodiscard]] bool is_hook_command(std::string_view command, const Machine& machine,
                                   std::string_view host);

[[nodiscard]] bool is_on_path(std::string_view program, const Machine& machine);

}  // namespace sayso::connect
