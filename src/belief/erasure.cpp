#include "belief/steps.h"

namespace sayso::belief {
namespace {

using log::EventType;

bool may_erase(const log::Event& tombstone, const log::Event& target, const Registry& registry) {
  const log::Header& act = tombstone.header;
  const log::Header& said = target.header;
  return is_saying(target) && target.project() == tombstone.project() &&
         act.channel >= said.channel &&
         // One in the personal lane reaches only its own person's copies.
         (act.stream.lane == log::Lane::personal || registry.same_person(act.actor, said.actor) ||
          registry.is_admin(target.project(), act.actor));
}

}  // namespace

std::set<EventId> find_erased(const Events& events, const Registry& registry) {
  std::set<EventId> erased;
  for (const auto& [id, event] : events) {
    if (event->header.type != EventType::tombstone) continue;
    for (const EventId& target : event->targets(log::Relation::about)) {
      const auto found = events.find(target);
      if (found != events.end() && may_erase(*event, *found->second, registry)) {
        erased.insert(target);
      }
    }
  }
  // Restatements go too, even those that the eraser had not seen, or they would bring the text
  // back. Rewordings go only if they are named, since that link can be undone.
  for (const auto& [id, event] : events) {
    if (erased.contains(first_wording(*event, events))) erased.insert(id);
  }
  return erased;
}

}  // namespace sayso::belief
