#include "memory/overheard.h"

#include <algorithm>
#include <utility>

#include "memory/faults.h"
#include "memory/sources.h"
#include "recall/search.h"

namespace sayso::memory {
namespace {

using namespace std::chrono_literals;

constexpr int kMostPrompts = 3;
constexpr int kMostBaits = 40;
constexpr int kMostCommits = 8;
constexpr int kMostSessions = 8;
/// A turn may go on for long, and its markers are read at its end.
constexpr auto kLately = 4h;
constexpr auto kDay = 24h;
constexpr auto kScratchPatience = 250ms;

}  // namespace

Overheard::Overheard(Scratch& scratch, Earshot earshot, Instant now)
    : database_(scratch.database()), earshot_(std::move(earshot)), now_(now) {}

void Overheard::add_prompt(std::string_view typed) { add(Row::prompt, typed, kMostPrompts); }

void Overheard::add_bait(std::string_view bait) {
  // Or a file that is read again and again would push all others out.
  database_.run(
      "DELETE FROM overheard WHERE worktree = ? AND type = ? AND session = ? AND text = ?",
      earshot_.worktree, Row::bait, earshot_.session, bait);
  add(Row::bait, bait, kMostBaits);
}

void Overheard::add_commit(std::string_view id) { add(Row::commit, id, kMostCommits); }

std::vector<std::string> Overheard::prompts(Instant since) {
  const std::vector<std::string> sessions = active_sessions();
  std::vector<std::string> prompts;
  for (auto rows =
           database_.query(R"sql(SELECT session, text FROM overheard
                                         WHERE worktree = ? AND type = ? AND at > ? AND at <= ?
                                         ORDER BY row DESC)sql",
                           earshot_.worktree, Row::prompt, std::max(since, now_ - kLately), now_);
       rows.next();) {
    if (std::ranges::count(sessions, rows.bytes(0)) > 0) prompts.emplace_back(rows.bytes(1));
  }
  return prompts;
}

std::vector<std::string> Overheard::baits() {
  std::vector<std::string> baits;
  for (const std::string& session : active_sessions()) {
    std::ranges::move(
        database_
            .query("SELECT text FROM overheard WHERE worktree = ? AND type = ? AND session = ?",
                   earshot_.worktree, Row::bait, session)
            .all<std::string>(),
        std::back_inserter(baits));
  }
  return baits;
}

std::optional<std::string> Overheard::commit() {
  const std::vector<std::string> sessions = active_sessions();
  if (sessions.empty()) return std::nullopt;
  auto latest = database_.query(R"sql(SELECT type, text FROM overheard
                                      WHERE worktree = ? AND type IN (?, ?) AND session = ?
                                        AND at > ? AND at <= ? ORDER BY row DESC LIMIT 1)sql",
                                earshot_.worktree, Row::prompt, Row::commit, sessions.front(),
                                now_ - kLately, now_);
  const bool is_commit = latest.next() && Row{latest.get<std::uint8_t>(0)} == Row::commit;
  return is_commit ? std::optional(latest.get<std::string>(1)) : std::nullopt;
}

Overheard::Writes Overheard::count_write(const ProjectId& project) {
  const std::vector<std::string> sessions = active_sessions();
  const std::string session = sessions.empty() ? "" : sessions.front();
  // These rows are filed under the project, whose day takes in all its working trees.
  database_.run("INSERT INTO overheard (worktree, session, type, at) VALUES (?, ?, ?, ?)",
                project.hex(), session, Row::write, now_);
  auto counts = database_.query(R"sql(SELECT count(*), total(session = ?) FROM (
                                        SELECT session FROM overheard
                                        WHERE worktree = ? AND type = ? AND at > ? AND at <= ?
                                        ORDER BY at DESC LIMIT 1000))sql",
                                session, project.hex(), Row::write, now_ - kDay, now_);
  std::ignore = counts.next();
  return {.in_session = session.empty() ? 0 : counts.integer(1), .in_project = counts.integer(0)};
}

void Overheard::add(Row row, std::string_view text, int most_kept) {
  store::sqlite::Atomic atomic(database_, store::sqlite::Mode::write);
  database_.run(
      "INSERT INTO overheard (worktree, session, type, at, title, text) VALUES (?, ?, ?, ?, '', ?)",
      earshot_.worktree, earshot_.session, row, now_, text);
  database_.run(R"sql(DELETE FROM overheard WHERE row IN (
                        SELECT row FROM overheard WHERE worktree = ? AND type = ? AND session = ?
                        ORDER BY row DESC LIMIT -1 OFFSET ?))sql",
                earshot_.worktree, row, earshot_.session, most_kept);
  atomic.commit();
}

/// Latest first.
std::vector<std::string> Overheard::active_sessions() {
  if (!earshot_.session.empty()) return {earshot_.session};
  return database_
      .query(R"sql(SELECT session FROM overheard WHERE worktree = ? AND at > ?
                   GROUP BY session ORDER BY max(row) DESC LIMIT ?)sql",
             earshot_.worktree, now_ - kLately, kMostSessions)
      .all<std::string>();
}

void overhear(Engine& engine, const Draft& draft, const std::function<void(Overheard&)>& work) {
  if (draft.is_bulk) return;
  const std::string worktree = draft.said_in.empty() ? "" : find_checkout(draft.said_in).worktree();
  try {
    Scratch scratch(engine.home(), kScratchPatience);
    Overheard overheard(scratch, {worktree, draft.origin.session},
                        draft.origin.at.value_or(engine.now()));
    work(overheard);
  } catch (const Error& error) {
    note_fault(engine.home(), engine.now(), std::string("guard: ") + error.what());
  }
}

std::optional<std::string> commit_just_made(Engine& engine, const Draft& draft) {
  std::optional<std::string> commit;
  overhear(engine, draft, [&](Overheard& overheard) { commit = overheard.commit(); });
  return commit;
}

void cite_commit(Engine& engine, const Scope& scope, Draft& draft) {
  if (draft.statement.kind != log::Kind::decision) return;
  draft.origin.commit = commit_just_made(engine, draft).value_or("");
  if (draft.origin.commit.empty()) return;
  const std::string thread = source::thread_of_commit(draft.origin.commit);
  const store::Selection message{
      .projects = scope.own,
      .live_at = engine.now(),
      .form = belief::Form::passage,
      .test = [&](const belief::Memory& passage) { return passage.statement.thread == thread; }};
  for (const recall::Hit& hit : recall::search(engine.store(), nullptr, message, thread, 1)) {
    draft.rests_on.push_back(hit.memory.id);
  }
}

}  // namespace sayso::memory
