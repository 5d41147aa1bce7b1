// The one server that a home may have, as it and other commands see it.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/files.h"
#include "memory/home.h"

namespace sayso::memory {

/// While it lives, this process is the home's server.
class Serving {
 public:
  /// Throws Failure::conflict, naming the other's address, if there is one already.
  explicit Serving(const Home& home);

  /// Tells other commands where it listens.
  void announce(std::string_view url);

 private:
  Descriptor lock_;
};

/// What a server has said of itself. One that is starting has not said all of it.
struct RunningServer {
  int pid = 0;
  std::string version;
  /// Tells the file that it started from apart from any that replaces it.
  std::string build;
  std::string url;

  /// Whether it would be another build if it were started now from `program`.
  [[nodiscard]] bool is_outdated(const Path& program) const;
  /// "a server runs at http://127.0.0.1:6767 (process 412)".
  [[nodiscard]] std::string describe() const;
};

/// Changes nothing, and never keeps a server from starting.
[[nodiscard]] std::optional<RunningServer> running_server(const Home& home);

}  // namespace sayso::memory
