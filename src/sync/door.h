// The one way in for other machines' events. Each is judged alone and by its origin, so a bad one
// holds up no other: the log takes events in any order, and notes what it lacks.
#pragma once

#include <optional>
#include <vector>

#include "sync/reach.h"

namespace sayso::sync {

/// An envelope whose signature has been looked at.
struct Opened {
  /// That of its header, even if it is no event.
  EventId id;
  /// The guard's, by its wording.
  std::vector<log::Ground> objections;
  /// Without its content, if only that is at fault.
  std::optional<log::Event> event;
  std::optional<Refusal> fault;
};

/// Checks signatures and wordings, on every core. It needs no store, so another thread may call it.
[[nodiscard]] std::vector<Opened> open_all(const Envelopes& envelopes);

enum class Delivery : std::uint8_t {
  /// By a hub that this machine chose to ask.
  fetched,
  /// Unasked. Then the sender's own events need the right that they have now, since they could be
  /// dated back.
  brought,
};

/// Appends what may enter, in one transaction, and sets the rest aside.
Tally receive(Engine& engine, const ActorId& sender, Delivery delivery, std::vector<Opened> events);

/// The events that this machine knows of and lacks, or has without their content.
[[nodiscard]] std::vector<EventId> wanted_events(Engine& engine);
/// As many of them as are asked for at once. They are drawn by lot, so that all have their turn.
[[nodiscard]] std::vector<EventId> first_wanted(Engine& engine);

}  // namespace sayso::sync
