// The Model Context Protocol, whatever carries its messages and whatever is offered through it.
#pragma once

#include <cstdint>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>

namespace sayso::mcp {

inline constexpr const char* kResourceType = "text/plain";
/// The first version with no handshake, in which each request names its version.
inline constexpr std::string_view kStatelessVersion = "2026-07-28";

enum class Code : std::int16_t {
  parse_error = -32700,
  invalid_request = -32600,
  method_not_found = -32601,
  invalid_params = -32602,
  internal_error = -32603,
  /// Up to 2025-11-25. Since then it is invalid_params.
  resource_not_found = -32002,
  header_mismatch = -32020,
  unsupported_version = -32022,
};

struct FilledPrompt {
  std::string description;
  std::string text;
};

/// A server's tools, resources and prompts. An Error that is thrown reaches the client.
class Offer {
 public:
  virtual ~Offer() = default;

  [[nodiscard]] virtual std::string_view instructions() const = 0;
  /// Told the client's name, whenever that is given.
  virtual void meet(const std::string& /*client*/) {}

  [[nodiscard]] virtual nlohmann::json tools() const = 0;
  /// Nothing if there is no such tool.
  [[nodiscard]] virtual std::optional<std::string> call(const std::string& tool,
                                                        const nlohmann::json& arguments) = 0;

  [[nodiscard]] virtual nlohmann::json resources() const = 0;
  [[nodiscard]] virtual nlohmann::json resource_templates() const = 0;
  /// Throws Failure::not_found if there is nothing at the address.
  [[nodiscard]] virtual std::string read(const std::string& uri) = 0;

  [[nodiscard]] virtual nlohmann::json prompts() const = 0;
  [[nodiscard]] virtual FilledPrompt prompt(const std::string& name,
                                            const nlohmann::json& arguments) = 0;
};

[[nodiscard]] bool is_spoken(std::string_view version);
/// The version that a message names for itself, or else empty.
[[nodiscard]] std::string version_of(const nlohmann::json& message);

/// Nothing for a notification, or for a response to something that we never ask.
[[nodiscard]] std::optional<nlohmann::json> answer(Offer& offer, const nlohmann::json& message);

/// The reply to a message that is refused before it is read.
[[nodiscard]] nlohmann::json refusal(Code code, const std::string& reason,
                                     const nlohmann::json& id);
/// It lists the versions that are spoken, so that the client can try again with one of them.
[[nodiscard]] nlohmann::json refusal_of_version(const std::string& version,
                                                const nlohmann::json& id);

}  // namespace sayso::mcp
