// Finding a project again after a move, a clone, a new worktree or a change of remote.
#pragma once

#include <optional>
#include <vector>

#include "belief/registry.h"
#include "memory/checkout.h"

namespace sayso::memory {

struct Match {
  ProjectId project;
  /// The checkout is a plain folder below the project's, not the project's own.
  bool through_parent = false;
};

[[nodiscard]] std::optional<Match> match_checkout(const belief::Registry& registry,
                                                  const Checkout& checkout);

/// The checkout's hints that the project lacks.
[[nodiscard]] std::vector<belief::Hint> new_hints(const belief::Project& project,
                                                  const Checkout& checkout);

/// Whether a project that was here and one from another store were made for the same thing.
[[nodiscard]] bool are_twins(const belief::Project& here, const belief::Project& other);

/// Such a hint is private, so that no shared record holds a path.
[[nodiscard]] bool is_about_this_machine(const belief::Hint& hint);

}  // namespace sayso::memory
