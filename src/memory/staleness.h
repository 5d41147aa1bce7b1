// A claim about a file remembers what the file held, and is doubted where that has changed.
#pragma once

#include <string>
#include <vector>

#include "memory/draft.h"
#include "memory/writer.h"

namespace sayso::memory {

/// What the files that a claim is about hold, in the checkout where it is said: those that it lists
/// or names, those of the `earlier` sightings of the same memory, and any that its origin has
/// sightings of. Where that is no checkout of the project, the earlier ones stand.
[[nodiscard]] std::vector<log::Sighting> sight(Writer& writer, const ProjectId& project,
                                               const Draft& draft,
                                               std::vector<log::Sighting> earlier);

/// Why the claim may no longer be true of the working tree around Engine::folder.
[[nodiscard]] std::vector<std::string> why_stale(Engine& engine, const belief::Memory& memory);

}  // namespace sayso::memory
