// A claim about a file remembers what the file held, and is doubted where that has changed.
#pragma once

#include <string>
#include <vector>

#include "memory/draft.h"
#include "memory/engine.h"

namespace sayso::memory {

/// What the files that a claim is about hold, in the checkout where it is said.
[[nodiscard]] std::vector<log::Sighting> sight(const Draft& draft);

/// Why the claim may no longer be true of the working tree around Engine::folder.
[[nodiscard]] std::vector<std::string> why_stale(Engine& engine, const belief::Memory& memory);

}  // namespace sayso::memory
