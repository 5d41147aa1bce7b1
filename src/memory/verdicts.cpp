#include "memory/verdicts.h"

#include <set>

#include "memory/acts.h"
#include "memory/lineage.h"
#include "memory/remember.h"
#include "memory/sources.h"
#include "memory/staleness.h"

namespace sayso::memory::verdict {
namespace {

using belief::Memory;
using log::EventType;
using log::Relation;

Act act_on(const Memory& memory, EventType type) {
  return act_about(memory.id, memory.project, memory.form, type, log::Channel::user);
}

void mark_attestations(Writer& writer, const Memory& memory, EventType type) {
  Act act = act_on(memory, type);
  act.links.clear();
  for (const belief::Attestation& attestation : memory.attestations) {
    act.links.push_back({Relation::about, attestation.position.event});
  }
  writer.append(std::move(act));
}

void mark_pair(Writer& writer, const Memory& memory, const EventId& other, EventType type) {
  Act act = act_on(memory, type);
  act.links.push_back({Relation::about, other});
  writer.append(std::move(act));
}

std::vector<EventId> opponents_of(const Memory& memory) {
  std::vector<EventId> opponents;
  if (memory.superseded) opponents.push_back(memory.superseded->by);
  if (memory.challenges) opponents.push_back(*memory.challenges);
  opponents.insert(opponents.end(), memory.disputes.begin(), memory.disputes.end());
  return opponents;
}

}  // namespace

void confirm(Writer& writer, const Memory& memory) {
  store::Store& store = writer.engine().store();
  const belief::Attestation& lead = memory.lead();
  Draft draft{.form = memory.form,
              .statement = memory.statement,
              .origin = {.source = std::string(source::kConfirmed), .commit = lead.origin.commit},
              .said_in = writer.engine().folder()};
  if (memory.form == belief::Form::claim) {
    draft.origin.sightings = sight(writer, memory.project, draft, lead.origin.sightings);
  }
  Act act = saying(memory.project, draft, log::Channel::user);
  const auto restated = store.event(lead.position.event).value().targets(Relation::restates);
  act.links.push_back({Relation::restates, restated.empty() ? lead.position.event : restated[0]});
  for (const log::Link& link : oppositions_of(store, memory)) act.links.push_back(link);
  for (const EventId& id : opponents_of(memory)) act.links.push_back({Relation::replaces, id});
  if (memory.held) release(writer, memory);
  writer.append(std::move(act));
}

void demote(Writer& writer, const Memory& memory) {
  if (memory.pinned) writer.append(act_on(memory, EventType::unpin));
  mark_attestations(writer, memory, EventType::demote);
}

void release(Writer& writer, const Memory& memory) {
  mark_attestations(writer, memory, EventType::release);
}

void forget(Writer& writer, const Memory& memory) {
  writer.append(act_on(memory, EventType::forget));
}

void relate(Writer& writer, const Memory& memory, const EventId& other) {
  mark_pair(writer, memory, other, EventType::relate);
}

void unrelate(Writer& writer, const Memory& memory, const EventId& other) {
  mark_pair(writer, memory, other, EventType::unrelate);
}

void keep(Writer& writer, const Memory& memory) {
  // Once it is free of one opponent, the fold may find it another.
  for (std::set<EventId> dismissed;;) {
    writer.transaction().fold();
    const auto opponents = opponents_of(writer.engine().store().memory(memory.id).value());
    if (opponents.empty() || !dismissed.insert(opponents.front()).second) return;
    unrelate(writer, memory, opponents.front());
  }
}

}  // namespace sayso::memory::verdict
