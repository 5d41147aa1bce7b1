#include "memory/erase.h"

#include <algorithm>

#include "memory/acts.h"
#include "memory/consent.h"
#include "memory/entries.h"
#include "memory/scratch.h"
#include "memory/sources.h"
#include "text/unicode.h"

namespace sayso::memory {
namespace {

using belief::Memory;
using log::Relation;

/// The memory, and those in its scope with the same words, unless they say them of another subject.
std::vector<Memory> copies_of(Writer& writer, const Memory& memory) {
  std::vector<Memory> copies{memory};
  const std::string& subject = memory.statement.subject_key;
  for (const ProjectId& project : writer.engine().registry().scope(memory.project)) {
    for (const EventId& id : writer.transaction().find_words(project, memory.statement.text)) {
      auto other = writer.engine().store().memory(id);
      if (!other || id == memory.id) continue;
      const std::string& its_subject = other->statement.subject_key;
      if (subject.empty() || its_subject.empty() || its_subject == subject)
        copies.push_back(std::move(*other));
    }
  }
  return copies;
}

/// A directive is in its prompt too, and a prompt in its session's digest.
void add_quoting(Engine& engine, const Memory& memory, std::vector<Memory>& copies) {
  constexpr std::size_t kShortestQuotation = 8;
  const std::string words = text::comparable(memory.statement.text);
  const std::string& session = memory.lead().origin.session;
  const auto quotes = [&](const Memory& other) {
    const bool is_digest = source::is(other, source::kDigest);
    if (!is_digest && !source::is_said_in_a_session(other)) return false;
    if (is_digest && other.lead().origin.session == session) return true;
    const log::Statement& said = other.statement;
    return words.size() >= kShortestQuotation &&
           text::comparable(said.text + " " + said.body).find(words) != std::string::npos;
  };
  engine.store().each_memory({.projects = engine.registry().scope(memory.project), .test = quotes},
                             store::Order::newest, [&](Memory other) {
                               if (std::ranges::count(copies, other.id, &Memory::id) == 0) {
                                 copies.push_back(std::move(other));
                               }
                               return true;
                             });
}

void append_tombstone(Writer& writer, const Memory& memory, const Caller& caller) {
  Act tombstone =
      act_about(memory.id, memory.project, memory.form, log::EventType::tombstone, caller.channel);
  for (const Memory& earlier : writer.engine().store().predecessors(memory.id)) {
    // One that was to be superseded only from some later date has not been yet.
    if (earlier.is_live(writer.engine().now())) continue;
    tombstone.links.push_back({Relation::replaces, earlier.id});
  }
  writer.append(std::move(tombstone));
}

}  // namespace

Purged purge(Engine& engine, const Scope& scope, const Caller& caller, std::string_view id) {
  caller.require_user("purge a memory");
  Writer writer(engine);
  const Memory target = require_entry(engine, scope, id).memory;

  std::vector<Memory> copies = copies_of(writer, target);
  add_quoting(engine, target, copies);
  for (const Memory& copy : copies) append_tombstone(writer, copy, caller);
  writer.transaction().fold();
  if (engine.store().memory(target.id)) {
    throw Error(Failure::denied, "only its author or an admin of the project can purge it",
                "ask one of them, or use `sayso forget`");
  }
  writer.commit();
  // The sessions that said it still have it, and would repeat it in their next summaries.
  for (const Memory& copy : copies) {
    const log::Origin& origin = copy.lead().origin;
    if (!origin.session.empty() && !origin.worktree.empty())
      mute_session(engine.home(), origin.session);
  }
  Scratch(engine.home()).erase(target.statement.text);
  engine.store().scrub();
  return {target.id, copies.size()};
}

}  // namespace sayso::memory
