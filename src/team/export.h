#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "memory/scope.h"
#include "team/sheet.h"

namespace sayso::team {

struct ExportRequest {
  memory::Place place;
  memory::Caller caller;
  bool is_dry_run = false;
  /// Make earlier exports' changes again, though someone has undone them.
  bool again = false;
};

struct Exported {
  Path file;
  /// How many the file has now.
  std::size_t claims = 0;
  // Each is the text of an item.
  std::vector<std::string> added;
  std::vector<std::string> removed;
  /// Claims that stay out, since someone has removed or edited their lines.
  std::vector<std::string> left_out;
  /// Lines that were taken out because their words had been purged.
  std::size_t purged = 0;
  /// Whether the file differs from what was last trusted, by more than this machine's exports.
  bool needs_review = false;
  std::vector<Fault> faults;
};

/// Adds the project's shareable claims to the team file, and takes out those that have been
/// replaced, forgotten or purged here. It changes no other line, and imports nothing.
[[nodiscard]] Exported export_claims(memory::Engine& engine, const ExportRequest& request);

}  // namespace sayso::team
