// What would leave this machine, for a user to see before it does.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "sync/sharing.h"

namespace sayso::sync {

class Preview {
 public:
  /// Of all that a new teammate would get of the project.
  [[nodiscard]] static Preview of_project(Engine& engine, const ProjectId& project,
                                          bool sends_passages);

  void add(Engine& engine, const log::Event& event);

  /// Claims and proposals, whatever has become of them: history travels too.
  std::vector<EventId> claims;
  std::uint64_t passages = 0;
  std::uint64_t events = 0;
  std::set<std::string> remotes;

 private:
  std::set<EventId> seen_;
};

}  // namespace sayso::sync
