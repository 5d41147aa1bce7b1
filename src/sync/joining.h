// Both sides of the use of an invitation.
#pragma once

#include <optional>
#include <string>

#include "sync/hubs.h"
#include "sync/invitation.h"

namespace sayso::sync {

/// The hub's side.
[[nodiscard]] Welcome welcome(Engine& engine, const Peer& caller, const Knock& knock);

struct JoinOptions {
  /// This person's.
  std::string name;
  std::optional<bool> sends_passages;
  /// The project that is brought to a hub which has offered to host one.
  std::optional<ProjectId> brought;
};

struct Joined {
  Hub hub;
  /// None for another machine of the same person.
  std::optional<ProjectId> project;
};

/// A user's act. It moves no memory: a round does that.
[[nodiscard]] Joined join(Engine& engine, const Caller& caller, const Code& code,
                          const JoinOptions& options, const Dial& dial);

}  // namespace sayso::sync
