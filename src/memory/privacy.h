// What is private lies in the personal lane, which goes to no other person's machine.
#pragma once

#include <vector>

#include "memory/draft.h"
#include "memory/writer.h"

namespace sayso::memory {

/// Whether its first event is in the personal lane.
[[nodiscard]] bool is_private(Engine& engine, const EventId& memory);

/// It was asked to be, or it is a session's digest or handoff, or a preference that was not
/// imported.
[[nodiscard]] bool is_personal(const Draft& draft);

/// A memory that the team has, as they have it. One that is private is given as it is.
[[nodiscard]] belief::Memory without_private(Engine& engine, const belief::Memory& memory);

/// The act, arranged so that no event which travels names a private one. That may take two events,
/// of which the last has all the links.
[[nodiscard]] std::vector<Act> keep_private(Engine& engine, Act act);

}  // namespace sayso::memory
