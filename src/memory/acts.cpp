#include "memory/acts.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "memory/entries.h"
#include "memory/lineage.h"
#include "memory/proposals.h"
#include "memory/sources.h"
#include "memory/upkeep.h"
#include "memory/verdicts.h"
#include "text/unicode.h"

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
  // A verdict can change which wording speaks for a memory.
  catch_up(writer.engine());
  return entry;
}

Entry set_pinned(Engine& engine, const Scope& scope, const Caller& caller, std::string_view id,
                 bool pinned) {
  caller.require_user("pin or unpin a memory");
  Writer writer(engine);
  const Entry entry = require_entry(engine, scope, id);
  if (entry.memory.form == belief::Form::proposal) {
    throw Error(Failure::invalid, "a proposal cannot be pinned", "decide it with `sayso review`");
  }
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

Memory require_claim(Engine& engine, const Scope& scope, std::string_view id) {
  Memory memory = require_entry(engine, scope, id).memory;
  if (memory.form == belief::Form::claim) return memory;
  throw Error(Failure::invalid,
              fmt::format("{} is a {}, not a claim", memory.id.short_hex(), memory.kind_name()),
              "state the claim with `sayso add --rests-on ID`");
}

bool is_only_by(const Memory& memory, const Caller& caller) {
  return std::ranges::all_of(memory.attestations, [&](const belief::Attestation& attestation) {
    return attestation.channel == caller.channel && attestation.origin.agent == caller.agent;
  });
}

/// The pairs that a saying's links tie together. A rewording is tied by its own id.
using Tie = std::pair<EventId, EventId>;
std::vector<Tie> ties_of(const log::Event& saying, const EventId& memory) {
  std::vector<Tie> ties;
  for (const auto& [relation, target] : saying.header.links) {
    if (relation == Relation::rewords) return {{saying.id, target}};
    if (log::is_opposition(relation) || relation == Relation::extends)
      ties.emplace_back(memory, target);
  }
  return ties;
}

std::vector<Tie> ties_to_undo(Engine& engine, const Scope& scope, const Memory& claim,
                              std::string_view other) {
  std::vector<log::Event> sayings = sayings_of(engine.store(), claim);
  std::ranges::sort(sayings, std::greater{},
                    [](const log::Event& one) { return one.header.clock; });
  for (const log::Event& saying : sayings) {
    const bool is_named = other.size() >= kShortestPrefix && saying.id.hex().starts_with(other) &&
                          !saying.targets(Relation::rewords).empty();
    if (!other.empty() && !is_named) continue;
    if (std::vector<Tie> ties = ties_of(saying, claim.id); !ties.empty()) return ties;
  }
  const EventId partner = other.empty() ? claim.id : require_entry(engine, scope, other).memory.id;
  if (partner != claim.id) return {{claim.id, partner}};
  throw Error(Failure::invalid, claim.id.short_hex() + " has no such link to undo",
              "name the other claim or wording too, as `sayso why ID` shows it");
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
  if (entry.memory.form == belief::Form::proposal) {
    if (!is_only_by(entry.memory, caller)) caller.require_user("refuse another's proposal");
    if (caller.is_user()) {
      refuse(writer, entry.memory);
      return finish(writer, entry.memory.id);
    }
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

Entry confirm(Engine& engine, const Scope& scope, const Caller& caller, std::string_view id) {
  caller.require_user("confirm a claim");
  Writer writer(engine);
  const Entry entry = require_entry(engine, scope, id);
  if (entry.memory.form == belief::Form::proposal) {
    accept(writer, entry.memory);
  } else if (entry.status != belief::Status::current ||
             entry.memory.lead().rank() < caller.channel) {
    verdict::confirm(writer, require_claim(engine, scope, id));
  }
  return finish(writer, entry.memory.id);
}

Entry demote(Engine& engine, const Scope& scope, const Caller& caller, std::string_view id) {
  caller.require_user("demote a claim");
  Writer writer(engine);
  const Memory claim = require_claim(engine, scope, id);
  verdict::demote(writer, claim);
  return finish(writer, claim.id);
}

std::vector<Entry> unlink(Engine& engine, const Scope& scope, const Caller& caller,
                          std::string_view id, std::string_view other) {
  caller.require_user("undo a link");
  Writer writer(engine);
  const Memory claim = require_claim(engine, scope, id);
  std::set<EventId> ends;
  for (const auto& [one, another] : ties_to_undo(engine, scope, claim, other)) {
    verdict::unrelate(writer, {.id = one, .project = claim.project}, another);
    ends.insert({one, another});
  }
  writer.commit();
  catch_up(engine);

  std::vector<Entry> parted;
  for (const EventId& end : ends) {
    if (auto entry = find_entry(engine, end)) parted.push_back(std::move(*entry));
  }
  return parted;
}

void set_policy(Engine& engine, const Caller& caller, std::string_view name,
                const Progress& progress) {
  using belief::Policy;
  const std::string word = text::comparable(name);
  const Policy policy = word.starts_with("newest") ? Policy::newest : Policy::ranked;
  if (policy == Policy::ranked && word != belief::name_of(policy)) {
    throw Error(Failure::usage, fmt::format("there is no policy \"{}\"", text::prefix(word, 40)),
                "use ranked or newest");
  }
  caller.require_user("change the policy");
  engine.store().set_policy(policy, progress);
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
