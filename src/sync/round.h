// The asking side of sync. It keeps no cursor: what each side has is where it goes on from, so a
// round that is cut off loses at most a page of work.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "base/progress.h"
#include "sync/hubs.h"

namespace sayso::sync {

struct Round {
  Hub hub;
  Tally received;
  Tally sent;
  std::uint64_t round_trips = 0;
  /// Shared here with the hub's person, and not there with this one.
  std::vector<ProjectId> declined;
  /// What ended it early. All that was moved until then stays moved.
  std::optional<Error> failure;
};

/// Exchanges events until neither side has any for the other, and notes how it went.
[[nodiscard]] Round sync_with(Engine& engine, const Hub& hub, const Dial& dial,
                              const Progress& progress);
/// With each hub in turn.
[[nodiscard]] std::vector<Round> sync_all(Engine& engine, const Dial& dial,
                                          const Progress& progress);

/// Asks the hub what it has, and visits the events that a round would send it.
void each_outgoing(Engine& engine, const Hub& hub, const Dial& dial,
                   const std::function<void(const log::Event&)>& visit);

}  // namespace sayso::sync
