// What tells systemd and launchd how to run the server. Private to this layer.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/files.h"
#include "connect/launch.h"

namespace sayso::connect {

inline constexpr std::string_view kLaunchdLabel = "sayso.server";
/// In a comment of both files. One that lacks it is the user's own.
inline constexpr std::string_view kServiceMark = "Written by `sayso service install`";

struct ServiceJob {
  Path program;
  std::vector<std::string> arguments;
  Variables variables;
  /// For launchd, which has no journal and would start it in "/".
  Path log;
  Path user_home;
};

// Each throws Failure::invalid for a value that its format cannot hold.

[[nodiscard]] std::string systemd_unit(const ServiceJob& job);
[[nodiscard]] std::string launchd_plist(const ServiceJob& job);

}  // namespace sayso::connect
