#include <algorithm>

#include "belief/steps.h"

namespace sayso::belief {
namespace {

using log::Channel;
using log::EventType;
using log::Relation;

Position position_of(const log::Event& act) { return {act.at(), act.header.clock, act.id}; }

/// The memories that an act links to, if they are in one of those projects.
std::vector<Memory*> reached(const log::Event& act, Relation relation,
                             const std::vector<ProjectId>& projects, Memories& memories) {
  std::vector<Memory*> reached;
  for (const EventId& target : act.targets(relation)) {
    const auto found = memories.find(target);
    if (found != memories.end() && std::ranges::count(projects, found->second.project) > 0) {
      reached.push_back(&found->second);
    }
  }
  return reached;
}

/// Whether an act has the rank to retire a memory, and nobody of its rank has said it again since.
bool prevails(const log::Event& act, const Memory& memory) {
  const Attestation& lead = memory.lead();
  return act.header.channel >= memory.defence() &&
         (act.header.channel > lead.channel || position_of(act) > lead.position);
}

std::vector<const log::Event*> of_types(const Events& events,
                                        std::initializer_list<EventType> types) {
  std::vector<const log::Event*> acts;
  for (const auto& [id, event] : events) {
    if (std::ranges::find(types, event->header.type) != types.end()) acts.push_back(event);
  }
  std::ranges::sort(acts, {}, [](const log::Event* act) { return position_of(*act); });
  return acts;
}

/// Only a user's word overrules the policy.
Pairs unrelated_pairs(const Events& events, const Memories& memories) {
  Pairs pairs;
  for (const log::Event* act : of_types(events, {EventType::unrelate})) {
    const std::vector<EventId> about = act->targets(Relation::about);
    if (act->header.channel < Channel::user || about.size() != 2) continue;
    const auto first = memories.find(about[0]);
    if (first == memories.end() || first->second.project != act->project()) continue;
    pairs.emplace(about[0], about[1]);
    pairs.emplace(about[1], about[0]);
  }
  return pairs;
}

}  // namespace

Pins find_pins(const Events& events) {
  Pins pins;
  for (const log::Event* act : of_types(events, {EventType::pin, EventType::unpin})) {
    if (act->header.channel < Channel::user) continue;
    for (const EventId& id : act->targets(Relation::about)) {
      const auto target = events.find(id);
      if (target == events.end() || target->second->project() != act->project()) continue;
      if (act->header.type == EventType::pin) {
        pins.try_emplace(id, act->header.clock);
      } else {
        pins.erase(id);
      }
    }
  }
  return pins;
}

Pairs apply_acts(const Events& events, const Registry& registry, Memories& memories) {
  for (const log::Event* act : of_types(events, {EventType::forget})) {
    for (Memory* memory : reached(*act, Relation::about, {act->project()}, memories)) {
      if (!memory->forgotten && prevails(*act, *memory)) memory->forgotten = act->at();
    }
  }

  // An erased claim has no subject left to supersede by, so its tombstone does that in its place.
  Pairs unrelated = unrelated_pairs(events, memories);
  for (const log::Event* act : of_types(events, {EventType::tombstone})) {
    for (Memory* memory :
         reached(*act, Relation::replaces, registry.scope(act->project()), memories)) {
      if (prevails(*act, *memory) && !unrelated.contains({memory->id, act->id})) {
        memory->superseded = {.by = act->id};
      }
    }
  }
  return unrelated;
}

}  // namespace sayso::belief
