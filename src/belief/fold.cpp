#include "belief/fold.h"

#include "belief/steps.h"

namespace sayso::belief {

Folded fold(std::span<const log::Event> events, const Registry& registry) {
  Events by_id;
  for (const log::Event& event : events) {
    // Of two copies of an event, one may have lost its content on the way.
    const log::Event*& kept = by_id[event.id];
    if (kept == nullptr || event.content) kept = &event;
  }

  Folded folded{.erased = find_erased(by_id, registry)};
  Memories memories = assemble(by_id, folded.erased, find_pins(by_id));
  const Pairs unrelated = apply_acts(by_id, registry, memories);
  settle_conflicts(by_id, registry, unrelated, memories);

  folded.memories.reserve(memories.size());
  for (auto& [id, memory] : memories) folded.memories.push_back(std::move(memory));
  return folded;
}

}  // namespace sayso::belief
