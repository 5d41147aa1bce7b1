// Sync by a file, for machines with no network between them. A bundle is the pages that a push
// would send, each with its sender's pass, and they come in by the same door.
#pragma once

#include <functional>
#include <iosfwd>
#include <optional>
#include <string>
#include <vector>

#include "base/progress.h"
#include "memory/export.h"
#include "sync/sharing.h"

namespace sayso::sync {

/// For the members of a shared project. Returns how many events it has.
std::uint64_t export_bundle(Engine& engine, const ProjectId& project, const memory::Sink& sink);
/// For this person's other machines: `global`, and every shared project with what is private.
std::uint64_t export_own_bundle(Engine& engine, const memory::Sink& sink);

struct Unbundled {
  Tally received;
  /// The project that it brought, and the name that its sender had for it.
  std::optional<ProjectId> new_project;
  std::string name;
};

/// Throws unless the user agrees to take up the project of this name.
using Approval = std::function<void(const std::string& name)>;

/// Of a file that is damaged or cut short it keeps the pages before the fault, and then throws.
[[nodiscard]] Unbundled import_bundle(Engine& engine, const Caller& caller, std::istream& file,
                                      const Approval& approve, const Progress& progress);

}  // namespace sayso::sync
