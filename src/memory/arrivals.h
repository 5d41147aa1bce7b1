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

/// What the guard has against the wording of a claim that no user made. It needs no store.
[[nodiscard]] std::vector<log::Ground> objections_to(const log::Event& event);

/// For an event that has just been appended. Holds it if there are grounds and it is a teammate's.
void hold_arrival(Writer& writer, const log::Event& claim, std::vector<log::Ground> grounds);

/// Leaves word for `settle_arrivals` of the claims among these, which have just been appended.
void note_arrivals(Writer& writer, std::span<const log::Event> events);

[[nodiscard]] bool has_unsettled_arrivals(Engine& engine);

/// Lets the guard judge by meaning, and sets each claim against those of this machine that it
/// contradicts. Leaves any batch that would take it past `most` claims.
void settle_arrivals(Engine& engine, std::size_t most);

}  // namespace sayso::memory
