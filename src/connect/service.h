// `sayso serve` as a service of the user's, which starts at login and again after a failure.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "connect/connect.h"
#include "memory/serving.h"

namespace sayso::connect {

enum class ServiceState : std::uint8_t {
  absent,
  stopped,
  running,
  unknown,  ///< It is installed, but its manager cannot be reached.
};

[[nodiscard]] std::string_view name_of(ServiceState state);

struct ServiceReport {
  ServiceState state{};
  std::string manager;
  Path file;
  /// Commands for the user: one shows the log, and one, if any, lets it outlive a login.
  std::string log_command;
  std::string linger_command;
  /// That of sayso's home, whoever started it.
  std::optional<memory::RunningServer> server;
};

[[nodiscard]] ServiceReport inspect_service(const Machine& machine);

/// The service's file, if there is one that we wrote. It asks no manager.
[[nodiscard]] std::optional<Path> own_service_file(const Machine& machine);

// What starts the server waits a few seconds for it to listen.

/// Installs it, or replaces it, with these arguments for `serve`, and starts it.
void install_service(const Machine& machine, std::vector<std::string> arguments);
void restart_service(const Machine& machine);
/// Until the next login or restart.
void stop_service(const Machine& machine);
/// Does nothing if there is none.
void remove_service(const Machine& machine);

}  // namespace sayso::connect
