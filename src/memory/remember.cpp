#include "memory/remember.h"

#include "memory/entries.h"
#include "memory/relate.h"
#include "memory/upkeep.h"

namespace sayso::memory {

using log::Relation;

Written write(Writer& writer, const ProjectId& project, const CleanDraft& draft,
              log::Channel channel) {
  store::Transaction& transaction = writer.transaction();
  const auto& source_key = draft->origin.source_key;
  if (source_key) {
    if (const auto id = transaction.find_source(project, *source_key)) return {Outcome::known, *id};
  }
  const bool said_anew = channel == log::Channel::user && !source_key;
  if (!said_anew && transaction.was_erased(project, draft->statement.text))
    return {Outcome::purged};

  Act act{.project = project,
          .lane = lane_of(draft->form),
          .type = log::EventType::passage,
          .channel = channel,
          .content = log::Content{.statement = draft->statement, .origin = draft->origin}};
  std::optional<EventId> restated;
  if (draft->form == belief::Form::claim) {
    act.type = log::EventType::claim;
    restated = transaction.find_claim(project, draft->statement);
    if (restated) act.links.push_back({Relation::restates, *restated});
    for (const EventId& id : replaced_by_wording(writer, project, *draft)) {
      if (id != restated) act.links.push_back({Relation::replaces, id});
    }
  }

  const EventId event = writer.append(std::move(act));
  const EventId id = restated.value_or(event);
  if (draft->pinned) {
    writer.append({.project = project,
                   .lane = lane_of(draft->form),
                   .type = log::EventType::pin,
                   .channel = log::Channel::user,
                   .links = {{Relation::about, id}}});
  }
  return {restated ? Outcome::restated : Outcome::saved, id};
}

Remembered remember(Engine& engine, const Place& place, const Caller& caller, Draft draft) {
  if (draft.pinned) caller.require_user("pin a memory");
  draft.origin.agent = caller.agent;
  draft.origin.session = caller.session;
  const CleanDraft clean(std::move(draft), engine.settings());

  Writer writer(engine);
  const Written written =
      write(writer, enter_project(writer, place, caller), clean, caller.channel);
  if (written.outcome == Outcome::purged) {
    throw Error(Failure::denied, "the user has purged these words from this project",
                "leave them out; only the user can add them again");
  }
  writer.transaction().fold();

  Remembered remembered{.entry = require_entry(engine, written.id),
                        .restated = written.outcome != Outcome::saved,
                        .replaced = describe(engine, engine.store().predecessors(written.id)),
                        .removals = clean.removals()};
  const belief::Memory& memory = remembered.entry.memory;
  if (const auto obstacle = memory.superseded ? memory.superseded->by : memory.challenges) {
    remembered.overruled_by = find_entry(engine, *obstacle);
  }
  writer.commit();
  catch_up(engine);
  return remembered;
}

}  // namespace sayso::memory
