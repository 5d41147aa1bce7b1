#include "sync/preview.h"

#include "memory/events.h"
#include "sync/outbox.h"

namespace sayso::sync {

Preview Preview::of_project(Engine& engine, const ProjectId& project, bool sends_passages) {
  const auto snapshot = engine.store().snapshot();
  const Reach reach(engine, project, {.sends_passages = sends_passages});
  Preview preview;
  each_leaving(engine, reach, all_ranges(engine, reach),
               [&](const log::Event& event) { preview.add(engine, event); });
  return preview;
}

void Preview::add(Engine& engine, const log::Event& event) {
  ++events;
  if (event.header.type == log::EventType::hint_remote && event.content) {
    remotes.insert(event.content->statement.text);
  }
  if (!memory::says_something(event)) return;
  if (event.header.type == log::EventType::passage) {
    ++passages;
  } else if (const auto claim = engine.store().memory(event.id);
             claim && seen_.insert(claim->id).second) {
    claims.push_back(claim->id);
  }
}

}  // namespace sayso::sync
