// What a client can read under sayso://. Each reaches only the project and `global`.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>

#include "memory/scope.h"

namespace sayso::mcp {

inline constexpr const char* kResourceType = "text/plain";

[[nodiscard]] nlohmann::json resource_definitions();
[[nodiscard]] nlohmann::json resource_template_definitions();

/// Throws Failure::not_found if there is nothing at the address.
[[nodiscard]] std::string read_resource(memory::Engine& engine, const memory::Scope& scope,
                                        std::string_view uri);

/// With each "%" and two hexadecimal digits as that byte. Nothing if a "%" has no such digits.
[[nodiscard]] std::optional<std::string> percent_decoded(std::string_view encoded);

}  // namespace sayso::mcp
