// Trusting the team file, in two steps, so that no lock is held while a user reads.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "recall/entry.h"
#include "team/ledger.h"

namespace sayso::team {

/// A claim as it is shown: cleaned, and so as it is stored.
struct Shown {
  log::Kind kind{};
  std::string item;
};

/// A line that was added has no `before`, and one that was removed no `after`.
struct Change {
  std::optional<Shown> before;
  std::optional<Shown> after;
};

struct Review {
  /// As it was read for this review. What is on disk by the time of the yes does not matter.
  Sheet sheet;
  std::vector<Change> changes{};
  std::size_t unchanged = 0;
  /// Lines that are left out because their words were purged.
  std::size_t purged = 0;

  /// Places in the sheet's lines.
  std::vector<std::size_t> arriving{};
  std::vector<LineKey> leaving{};
  /// What the file was compared with.
  std::map<LineKey, Note> notes{};
};

/// How the file differs from what was last trusted or exported. It changes nothing.
[[nodiscard]] Review review_file(memory::Engine& engine, const memory::Place& place);

/// Imports the lines that arrive, at the rank of an import and through the guard, and retracts what
/// those that leave had brought; all or nothing. Only a user can. Returns the claims that arrived
/// and are not in force, such as those that are held.
std::vector<recall::Entry> trust(memory::Engine& engine, const memory::Place& place,
                                 const memory::Caller& caller, Review& review);

/// Whether a team file that is there may need a review, or cannot be read.
/// It reads at most kMostBytes, parses nothing and never waits.
[[nodiscard]] bool awaits_review(memory::Engine& engine, const memory::Scope& scope,
                                 const Path& file);

}  // namespace sayso::team
