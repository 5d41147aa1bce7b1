// What a client can read under sayso://. Each reaches only the project and `global`.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

#include "memory/scope.h"

namespace sayso::mcp {

[[nodiscard]] nlohmann::json resource_definitions();
[[nodiscard]] nlohmann::json resource_template_definitions();

/// Throws Failure::not_found if there is nothing at the address.
[[nodiscard]] std::string read_resource(memory::Engine& engine, const memory::Scope& scope,
                                        std::string_view uri);

}  // namespace sayso::mcp
