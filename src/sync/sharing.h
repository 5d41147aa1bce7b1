// The list of the projects that may leave this machine. It is local, and so never travels itself.
#pragma once

#include <map>
#include <optional>

#include "memory/scope.h"
#include "sync/identity.h"

namespace sayso::sync {

using memory::Caller;

struct Listing {
  /// False once the user has taken it off, which no other machine can undo.
  bool is_shared = true;
  /// Whether this person's own passages leave. Those of others are passed on as they came.
  bool sends_passages = false;
  /// Who may bring its first events, before the log can say who its members are.
  std::optional<ActorId> patron;
  /// It came from another of this person's machines, and no project here has been matched to it.
  bool seeks_twin = false;

  static void fields(auto& self, auto field) {
    field(1, self.is_shared);
    field(2, self.sends_passages);
    field(3, self.patron);
    field(4, self.seeks_twin);
  }
};

inline constexpr Shelf<ProjectId, Listing> kListings("sharing ");

/// Those that are shared and not local-only.
[[nodiscard]] std::map<ProjectId, Listing> shared_projects(Engine& engine);

/// Throws Failure::denied for a local-only project, and Failure::invalid for `global`.
void require_shareable(Engine& engine, const ProjectId& project);

/// Lists it. Without a word on passages, they stay as they were.
void list_project(Writer& writer, const ProjectId& project, std::optional<bool> sends_passages);

/// Lists the projects that another of this person's machines shares, but for those taken off here.
/// Returns whether any was new.
bool follow_own_machine(Engine& engine, const std::vector<ProjectId>& projects);

// A user's acts.
ProjectId share(Engine& engine, const memory::Place& place, const Caller& caller,
                std::optional<bool> sends_passages);
void unshare(Engine& engine, const ProjectId& project, const Caller& caller);

}  // namespace sayso::sync
