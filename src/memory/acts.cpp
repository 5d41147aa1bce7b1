#include "memory/acts.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "memory/entries.h"
#include "memory/sources.h"
#include "memory/verdicts.h"

namespace sayso::memory {
namespace {

using belief::Memory;
using log::EventType;
using log::Relation;
using recall::Entry;

Act act_on(const Memory& memory, EventType type, const Caller& caller) {
  return act_about(memory.id, memory.project, memory.form, type, caller.channel);
}

Entry finish(Writer& writer, const EventId& id) {
  writer.transaction().fold();
  Entry entry = require_entry(writer.engine(), id);
  writer.commit();
  return entry;
}

Entry set_pinned(Engine& engine, const Scope& scope, const Caller& caller, std::string_view id,
                 bool pinned) {
  caller.require_user("pin or unpin a memory");
  Writer writer(engine);
  const Entry entry = require_entry(engine, scope, id);
  if (pinned && entry.memory.live_until() <= engine.now()) {
    throw Error(Failure::invalid,
                fmt::format("{} cannot be pinned, as its status is {}", entry.memory.id.short_hex(),
                            belief::name_of(entry.status)),
                "say it again with `sayso add --pin`");
  }
  if (entry.memory.pinned != pinned) {
    writer.append(act_on(entry.memory, pinned ? EventType::pin : EventType::unpin, caller));
  }
  return finish(writer, entry.memory.id);
}

std::vector<Memory> latest_directives(Engine& engine, const Scope& scope) {
  std::vector<Memory> latest;
  engine.store().each_memory(
      {.projects = scope.own, .live_at = engine.now(), .form = belief::Form::claim},
      store::Order::newest, [&](Memory claim) {
        if (!latest.empty() && claim.at() != latest.front().at()) return false;
        if (source::is(claim, source::kDirective)) latest.push_back(std::move(claim));
        return true;
      });
  return latest;
}

/// Once one is free of the claim, the fold may find that the claim supersedes another.
std::set<EventId> free_predecessors(Writer& writer, const Memory& claim) {
  std::set<EventId> freed;
  for (bool has_freed = true; std::exchange(has_freed, false);) {
    for (const Memory& earlier : writer.engine().store().predecessors(claim.id)) {
      if (!freed.insert(earlier.id).second) continue;
      verdict::unrelate(writer, earlier, claim.id);
      has_freed = true;
    }
    writer.transaction().fold();
  }
  return freed;
}

}  // namespace

Act act_about(const EventId& id, const ProjectId& project, belief::Form form, EventType type,
              log::Channel channel) {
  return {.project = project,
          .lane = lane_of(form),
          .type = type,
          .channel = channel,
          .links = {{Relation::about, id}}};
}

Entry forget(Engine& engine, const Scope& scope, const Caller& caller, std::string_view id) {
  Writer writer(engine);
  const Entry entry = require_entry(engine, scope, id);
  if (entry.is_global) caller.require_user("forget a global memory");
  if (entry.memory.defence() > caller.channel) {
    caller.require_user("forget what a user said or pinned");
  }
  // Even if it is forgotten already, since this may be the word of a higher rank.
  Act act = act_on(entry.memory, EventType::forget, caller);
  if (!caller.agent.empty())
    act.content = log::Content{.origin = {.agent = caller.agent, .session = caller.session}};
  writer.append(std::move(act));
  return finish(writer, entry.memory.id);
}

Entry pin(Engine& engine, const Scope& scope, const Caller& caller, std::string_view id) {
  return set_pinned(engine, scope, caller, id, true);
}

Entry unpin(Engine& engine, const Scope& scope, const Caller& caller, std::string_view id) {
  return set_pinned(engine, scope, caller, id, false);
}

Entry keep(Engine& engine, const Scope& scope, const Caller& caller, std::string_view id) {
  caller.require_user("undo a replacement");
  Writer writer(engine);
  const Memory memory = require_entry(engine, scope, id).memory;
  if (memory.forgotten) {
    throw Error(Failure::invalid, memory.id.short_hex() + " was forgotten, not replaced",
                "say it again with `sayso add`");
  }
  if (memory.is_set_aside() || memory.lead().demoted) {
    verdict::release(writer, memory);
  } else {
    verdict::keep(writer, memory);
  }
  return finish(writer, memory.id);
}

Undone undo(Engine& engine, const Scope& scope, const Caller& caller) {
  caller.require_user("undo a directive");
  Writer writer(engine);
  const std::vector<Memory> directives = latest_directives(engine, scope);
  if (directives.empty()) {
    throw Error(Failure::not_found, fmt::format("{} has no directive to undo", scope.name),
                "run this in the agent's folder, or use `sayso forget ID`");
  }
  std::set<EventId> freed;
  for (const Memory& directive : directives) {
    freed.merge(free_predecessors(writer, directive));
    writer.append(act_on(directive, EventType::forget, caller));
  }
  writer.commit();

  Undone undone;
  for (const Memory& directive : directives) {
    undone.directives.push_back(require_entry(engine, directive.id));
  }
  for (const EventId& id : freed) {
    Entry entry = require_entry(engine, id);
    if (entry.memory.is_live(engine.now())) undone.revived.push_back(std::move(entry));
  }
  return undone;
}

}  // namespace sayso::memory
