// systemd and launchd behind one interface. Private to this layer.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "connect/connect.h"
#include "connect/service_files.h"

namespace sayso::connect {

/// The user's own manager, never the system's. Its acts throw Failure::system if it refuses them.
class ServiceManager {
 public:
  virtual ~ServiceManager() = default;

  [[nodiscard]] virtual std::string_view name() const = 0;
  [[nodiscard]] virtual Path file() const = 0;
  [[nodiscard]] virtual std::string render(const ServiceJob& job) const = 0;
  /// A command that shows what the server has logged.
  [[nodiscard]] virtual std::string log_command() const = 0;
  /// What it takes to run the server while the user is logged out. Empty if there is no way.
  [[nodiscard]] virtual std::string_view linger_command() const = 0;

  /// It is not, in a container or after `su`.
  [[nodiscard]] virtual bool is_reachable() const = 0;
  [[nodiscard]] virtual bool is_running() const = 0;

  /// Takes up a file that has just been written, to be started at each login.
  virtual void enable() const = 0;
  /// Starts it, after stopping it if it runs.
  virtual void restart() const = 0;
  virtual void stop() const = 0;
  /// Deletes the file, even if the manager cannot be reached.
  virtual void forget() const = 0;
};

/// launchd if there is a `launchctl`, and otherwise systemd.
[[nodiscard]] std::unique_ptr<ServiceManager> service_manager_of(const Machine& machine);

[[nodiscard]] Path server_log(const Machine& machine);

}  // namespace sayso::connect
