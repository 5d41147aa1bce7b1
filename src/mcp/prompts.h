// Tasks that a user can hand to their agent. Each is an instruction and a digest of the memory,
// which is the same whenever the store and the day are.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

#include "memory/scope.h"

namespace sayso::mcp {

struct Prompt {
  std::string_view name;
  std::string_view description;
  /// Its one argument, if it has any.
  struct Argument {
    std::string_view name;
    std::string_view description;
    bool is_required = false;
  } argument;
  std::string_view instruction;
  std::string (*digest)(memory::Engine&, const memory::Scope&, const std::string& argument);
  /// Previews need to write, though they keep nothing.
  store::Access access = store::Access::read;
};

[[nodiscard]] nlohmann::json prompt_definitions();

/// Throws Failure::not_found.
[[nodiscard]] const Prompt& find_prompt(std::string_view name);

/// The message for the model. Throws Failure::usage for arguments that the prompt does not take.
[[nodiscard]] std::string fill(const Prompt& prompt, memory::Engine& engine,
                               const memory::Scope& scope, const nlohmann::json& arguments);

}  // namespace sayso::mcp
