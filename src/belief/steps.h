// The steps of the fold, in the order in which they run. Private to this layer.
#pragma once

#include <map>
#include <set>
#include <utility>

#include "belief/memory.h"
#include "belief/registry.h"
#include "log/event.h"

namespace sayso::belief {

using Events = std::map<EventId, const log::Event*>;
using Memories = std::map<EventId, Memory>;
using Pins = std::map<EventId, log::Clock>;
using Pairs = std::set<std::pair<EventId, EventId>>;

/// The id of the memory that an event attests: that of the claim it restates, or its own.
[[nodiscard]] EventId memory_of(const log::Event& event, const Events& events);

/// The events that a tombstone with the right to do so has erased.
[[nodiscard]] std::set<EventId> find_erased(const Events& events, const Registry& registry);

/// When each memory that is pinned was pinned.
[[nodiscard]] Pins find_pins(const Events& events);

/// Gathers each memory's attestations, and settles what it says.
[[nodiscard]] Memories assemble(const Events& events, const std::set<EventId>& erased,
                                const Pins& pins);

/// Applies forgetting and tombstones' replacements. Returns the pairs of memories that were
/// declared unrelated, each in both orders.
[[nodiscard]] Pairs apply_acts(const Events& events, const Registry& registry, Memories& memories);

/// Finds the claims in conflict, and applies the policy's verdicts.
void settle_conflicts(const Events& events, const Registry& registry, const Pairs& unrelated,
                      Memories& memories);

}  // namespace sayso::belief
