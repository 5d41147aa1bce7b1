#include "capture/handoff.h"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>
#include <utility>

#include "capture/journal.h"
#include "guard/judge.h"
#include "memory/entries.h"
#include "memory/sources.h"
#include "text/unicode.h"

namespace sayso::capture {
namespace {

namespace source = memory::source;
using belief::Memory;
using recall::Entry;

constexpr std::chrono::days kShelfLife{14};
constexpr std::size_t kMostFailing = 3;
constexpr std::size_t kMostTodos = 5;
constexpr recall::Frame kHandoffFrame{"handoff", "Where the work was left, with who said so:"};
constexpr recall::Frame kProgressFrame{"progress", "This session so far:"};
constexpr recall::Frame kTodoFrame{"todo", "Still to do, with who said so:"};

/// The working tree's handoffs and digests that are fresh enough, newest first.
std::vector<Memory> recent_in(memory::Engine& engine, const memory::Place& place) {
  const std::string worktree = memory::find_checkout(place.folder).worktree();
  std::vector<Memory> recent;
  engine.store().each_memory({.projects = memory::scope_of(engine, place).own,
                              .live_at = engine.now(),
                              .kind = log::Kind::session},
                             store::Order::newest, [&](Memory claim) {
                               if (claim.at() < engine.now() - kShelfLife) return false;
                               if (claim.lead().origin.worktree == worktree) {
                                 recent.push_back(std::move(claim));
                               }
                               return true;
                             });
  return recent;
}

bool is_digest(const Memory& memory) { return source::is(memory, source::kDigest); }

/// By attestation, since the same words may be left again.
std::string delivery_mark(const Memory& handoff) {
  return "handed " + handoff.lead().position.event.hex();
}

std::string detail_of(memory::Engine& engine, memory::Scratch& scratch, const memory::Place& place,
                      const Memory& memory) {
  const log::Origin& origin = memory.lead().origin;
  std::string detail;
  if (!origin.branch.empty() && origin.branch != memory::find_checkout(place.folder).branch()) {
    detail += fmt::format("That was on the branch {}.\n", origin.branch);
  }
  const memory::Scope scope = memory::scope_of(engine, place);
  std::istringstream lines(memory.statement.body);
  for (std::string line; std::getline(lines, line);) {
    if (!memory::echoes_retired(engine, scope, line)) detail += line + "\n";
  }
  if (!is_digest(memory)) return detail;
  auto failing = Journal(scratch, engine.settings(), origin.session).failing();
  // They come from scratch state, which has not passed the guard.
  std::erase_if(failing, [](const std::string& command) {
    return static_cast<bool>(guard::judge(command, guard::Genre::record));
  });
  failing.resize(std::min(failing.size(), kMostFailing));
  for (const std::string& command : failing) {
    detail += fmt::format("Failed when it was last run: {}\n", text::one_line(command));
  }
  return detail;
}

void add(recall::Block& block, recall::Block more, recall::Budget& budget) {
  if (more.items.empty()) return;
  if (!block.items.empty()) block.text += "\n";
  budget.spend(more.text);
  recall::append(block, std::move(more));
}

}  // namespace

memory::Remembered hand_off(memory::Engine& engine, const memory::Place& place,
                            const memory::Caller& caller, const Handoff& handoff) {
  log::Statement statement{.text = handoff.text.value_or(""),
                           .kind = log::Kind::session,
                           .recipient = handoff.recipient};
  if (!handoff.text) {
    const std::vector<Memory> recent = recent_in(engine, place);
    const auto digest = std::ranges::find_if(recent, is_digest);
    if (digest == recent.end()) {
      throw Error(Failure::not_found, "no recent session in this working tree has a digest",
                  "say what the next agent should know: sayso handoff TEXT");
    }
    memory::Scratch scratch(engine.home());
    statement.text = "Carry on from the last session. " + digest->statement.text;
    statement.body = detail_of(engine, scratch, place, *digest);
  }
  return memory::remember(engine, place, caller,
                          {.statement = std::move(statement),
                           .origin = {.source = std::string(source::kHandoff),
                                      .worktree = memory::find_checkout(place.folder).worktree()}});
}

std::vector<Entry> waiting_handoffs(memory::Engine& engine, memory::Scratch& scratch,
                                    const memory::Place& place) {
  std::vector<Entry> waiting;
  bool is_latest = true;
  for (Memory& memory : recent_in(engine, place)) {
    const bool has_edits = is_digest(memory) && !memory.statement.files.empty();
    if (!source::is(memory, source::kHandoff) && !(has_edits && is_latest)) continue;
    is_latest = false;
    if (!scratch.mark(delivery_mark(memory))) {
      waiting.push_back(memory::describe(engine, std::move(memory)));
    }
  }
  return waiting;
}

recall::Block take_handoffs(memory::Engine& engine, memory::Scratch& scratch,
                            const Session& session, bool resumed, recall::Budget budget) {
  recall::Block block;
  for (const Entry& entry : waiting_handoffs(engine, scratch, session.place)) {
    const std::string& recipient = entry.memory.statement.recipient;
    const log::Origin& origin = entry.memory.lead().origin;
    const bool is_known = (!session.id.empty() && origin.session == session.id) ||
                          (resumed && origin.agent == session.host && recipient.empty());
    if (is_known || (!recipient.empty() && recipient != session.host)) continue;
    recall::Block lines = recall::pack_in_detail(
        entry, detail_of(engine, scratch, session.place, entry.memory), budget, kHandoffFrame);
    if (!lines.items.empty() && scratch.set_mark_once(delivery_mark(entry.memory), engine.now())) {
      add(block, std::move(lines), budget);
    }
  }
  return block;
}

recall::Block open_work(memory::Engine& engine, memory::Scratch& scratch, const Session& session,
                        const memory::Reader& reader, recall::Budget budget) {
  const store::Selection todos{.projects = memory::scope_of(engine, session.place).own,
                               .live_at = engine.now(),
                               .kind = log::Kind::todo,
                               .test = [&](const Memory& todo) {
                                 return !reader.shown.contains(todo.id) &&
                                        memory::is_for(reader, todo);
                               }};
  const std::vector<Entry> entries =
      memory::describe(engine, engine.store().memories(todos, store::Order::newest, kMostTodos));
  recall::Block block;
  add(block, recall::pack_recall(entries, kMostTodos, budget, kTodoFrame), budget);

  for (Memory& memory : recent_in(engine, session.place)) {
    if (!is_digest(memory) || memory.lead().origin.session != session.id) continue;
    const std::string detail = detail_of(engine, scratch, session.place, memory);
    add(block,
        recall::pack_in_detail(memory::describe(engine, std::move(memory)), detail, budget,
                               kProgressFrame),
        budget);
  }
  return block;
}

}  // namespace sayso::capture
