#pragma once

#include <optional>
#include <string>
#include <vector>

#include "connect/connect.h"
#include "memory/home.h"

namespace sayso::connect {

struct Leftover {
  Path path;
  std::string reason;
};

/// How to take sayso off a machine.
struct Removal {
  /// Those that hold anything of ours.
  std::vector<const Host*> hosts;
  /// The file of the service, which is stopped before all else.
  std::optional<Path> service;
  /// Files, and folders with all that is in them.
  std::vector<Path> deleted;
  std::vector<Leftover> stays;
  /// About hosts whose settings cannot be read. If there is any, nothing is deleted, so that the
  /// user can mend them and try again.
  std::vector<std::string> faults;
};

/// Changes nothing. Without `with_data`, the memories, the settings and the models stay.
[[nodiscard]] Removal plan_removal(const Machine& machine, const memory::Home& home,
                                   bool with_data);

void remove_all(const Removal& removal, const Machine& machine);

}  // namespace sayso::connect
