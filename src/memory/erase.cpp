#include "memory/erase.h"

#include <algorithm>

#include "memory/acts.h"
#include "memory/lineage.h"
#include "memory/traces.h"
#include "memory/upkeep.h"
#include "store/scrub.h"

namespace sayso::memory {
namespace {

using belief::Memory;
using log::Relation;

/// Gives the events that it is about.
std::vector<EventId> append_tombstone(Writer& writer, const Memory& memory, const Caller& caller) {
  store::Store& store = writer.engine().store();
  Act tombstone =
      act_about(memory.id, memory.project, memory.form, log::EventType::tombstone, caller.channel);
  // It must reach those who have the passage, though this machine may send no passages.
  tombstone.lane = log::Lane::claims;
  // Restatements go with their first wording, but a rewording goes only if it is named.
  for (const log::Event& saying : sayings_of(store, memory)) {
    if (saying.id != memory.id && saying.targets(Relation::restates).empty()) {
      tombstone.links.push_back({Relation::about, saying.id});
    }
  }
  for (const Memory& earlier : store.predecessors(memory.id)) {
    // One that was to be superseded only from some later date has not been yet.
    if (earlier.is_live(writer.engine().now())) continue;
    tombstone.links.push_back({Relation::replaces, earlier.id});
  }
  writer.append(std::move(tombstone));
  return writer.appended().back().targets(Relation::about);
}

/// The fold honours a former admin's tombstone, since it cannot tell when that was made.
bool has_lost_the_right(Writer& writer, const Memory& memory) {
  const belief::Registry& registry = writer.engine().registry();
  return registry.members(memory.project).contains(writer.actor()) &&
         registry.role(memory.project, writer.actor()) != log::Role::admin &&
         !registry.same_person(writer.actor(),
                               writer.engine().store().event(memory.id)->header.actor);
}

Error not_ours_to_purge(const EventId& id) {
  return {Failure::denied, "only its author or an admin of the project can purge " + id.short_hex(),
          "ask one of them, or use `sayso forget`"};
}

}  // namespace

void carry_out(Engine& engine, const Caller& caller, const Purge& purge) {
  caller.require_user("purge a memory");
  Writer writer(engine);
  std::vector<EventId> wordings;
  for (const Doomed& doomed : purge.doomed) {
    if (has_lost_the_right(writer, doomed.memory)) throw not_ours_to_purge(doomed.memory.id);
    std::ranges::copy(append_tombstone(writer, doomed.memory, caller),
                      std::back_inserter(wordings));
  }
  writer.transaction().fold();
  for (const EventId& id : wordings) {
    if (engine.store().event(id).value().content) throw not_ours_to_purge(id);
  }
  // Even if no memory has the text, one that has lapsed may have left it in the index.
  order_scrub(writer);
  // Before the commit: if this fails, the memory must still be there to purge again.
  remove_traces(engine.home(), purge);
  writer.commit();
  engine.store().scrub();
  start_upkeep_if_due(engine);
}

void order_scrub(Writer& writer) {
  writer.transaction().set_local(store::kScrubTicket, log::random<log::Nonce>().view());
}

}  // namespace sayso::memory
