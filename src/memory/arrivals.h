// What this machine does about the events that come from others.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "memory/writer.h"

namespace sayso::memory {

/// Whether content is as sayso would have written it: within the limits, and with no character
/// that a reader cannot see.
[[nodiscard]] bool is_well_formed(const log::Content& content);

/// For claims that have just been appended. Holds those that a teammate's agent wrote and the guard
/// objects to by their wording, and leaves all else for `settle_arrivals`.
void screen_arrivals(Writer& writer, std::span<const log::Event> events);

[[nodiscard]] bool has_unsettled_arrivals(Engine& engine);

/// Lets the guard judge by meaning, and sets each claim against those of this machine that it
/// contradicts. Leaves any batch that would take it past `most` claims.
void settle_arrivals(Engine& engine, std::size_t most);

}  // namespace sayso::memory
