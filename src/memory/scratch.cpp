#include "memory/scratch.h"

#include <fmt/format.h>

#include "base/error.h"

namespace sayso::memory {
namespace {

using store::sqlite::Mode;

constexpr int kVersion = 2;
constexpr std::chrono::days kRetention{30};

// Whatever a user or a command wrote goes only in `steps`, `overheard` and `outputs`, where `erase`
// looks.
constexpr const char* kTables = R"sql(
  CREATE TABLE IF NOT EXISTS marks (name TEXT PRIMARY KEY, value INTEGER, at INTEGER) WITHOUT ROWID;
  -- memory::Ledger
  CREATE TABLE IF NOT EXISTS shown (
    session TEXT, memory BLOB, at INTEGER, PRIMARY KEY (session, memory)
  ) WITHOUT ROWID;
  -- memory::Activity
  CREATE TABLE IF NOT EXISTS activity (
    agent TEXT, what INTEGER, at INTEGER, PRIMARY KEY (agent, what)
  ) WITHOUT ROWID;
  CREATE TABLE IF NOT EXISTS usage (
    day INTEGER, project BLOB, agent TEXT, surface INTEGER, times INTEGER, tokens INTEGER,
    PRIMARY KEY (day, project, agent, surface)
  ) WITHOUT ROWID;
  -- capture::Journal
  CREATE TABLE IF NOT EXISTS steps (
    row INTEGER PRIMARY KEY, session TEXT, type INTEGER, at INTEGER, title TEXT, text TEXT
  );
  CREATE INDEX IF NOT EXISTS steps_by_session ON steps (session, type);
  -- memory::Overheard
  CREATE TABLE IF NOT EXISTS overheard (
    row INTEGER PRIMARY KEY, worktree TEXT, agent TEXT, session TEXT, type INTEGER, at INTEGER,
    title TEXT, text TEXT
  );
  CREATE INDEX IF NOT EXISTS overheard_by_worktree ON overheard (worktree, type, at);
  -- memory::Uses
  CREATE TABLE IF NOT EXISTS uses (
    row INTEGER PRIMARY KEY, memory BLOB, at INTEGER, project BLOB, agent TEXT, session TEXT,
    surface INTEGER
  );
  CREATE INDEX IF NOT EXISTS uses_by_memory ON uses (memory);
  -- run::Outputs
  CREATE TABLE IF NOT EXISTS outputs (
    row INTEGER PRIMARY KEY, id TEXT UNIQUE, project BLOB, at INTEGER, exit_code INTEGER,
    bytes INTEGER, title TEXT, text TEXT
  );
)sql";

}  // namespace

Scratch::Scratch(const Home& home, std::chrono::milliseconds patience) {
  try {
    open(home.scratch_file(), patience);
  } catch (const Error& error) {
    if (error.failure() != Failure::damaged) throw;
    database_.reset();
    std::filesystem::remove(home.scratch_file());
    open(home.scratch_file(), patience);
  }
}

void Scratch::open(const Path& file, std::chrono::milliseconds patience) {
  database_.emplace(file, Mode::write, patience);
  // The journal keeps the file whole when a hook is killed. It need not survive a power cut.
  database_->script("PRAGMA synchronous = OFF; PRAGMA journal_mode = TRUNCATE");
  if (database_->query("PRAGMA user_version").first<int>() >= kVersion) return;
  store::sqlite::Atomic atomic(*database_, Mode::write);
  database_->script(fmt::format("{} PRAGMA user_version = {}", kTables, kVersion));
  atomic.commit();
}

std::optional<std::int64_t> Scratch::mark(std::string_view name) {
  return database_->query("SELECT value FROM marks WHERE name = ?", name).first<std::int64_t>();
}

void Scratch::set_mark(std::string_view name, std::int64_t value, Instant now) {
  database_->run("REPLACE INTO marks VALUES (?, ?, ?)", name, value, now);
}

bool Scratch::set_mark_once(std::string_view name, Instant now) {
  return !database_->query("INSERT OR IGNORE INTO marks VALUES (?, 1, ?) RETURNING 1", name, now)
              .all<int>()
              .empty();
}

bool Scratch::clear_mark(std::string_view name) {
  return mark(name) &&
         !database_->query("DELETE FROM marks WHERE name = ? RETURNING 1", name).all<int>().empty();
}

void Scratch::expire(const Settings& settings, Instant now) {
  for (const char* table : {"marks", "shown", "steps", "overheard"}) {
    database_->run(fmt::format("DELETE FROM {} WHERE at < ?", table), now - kRetention);
  }
  if (settings.output_days > 0) {
    database_->run("DELETE FROM outputs WHERE at < ?",
                   now - std::chrono::days(settings.output_days));
  }
  if (settings.output_megabytes > 0) {
    // The newest stays whatever its size, since its id has just been printed.
    database_->run(R"sql(DELETE FROM outputs WHERE row IN (
                           SELECT row FROM (SELECT row, sum(bytes) OVER (ORDER BY row DESC) AS kept
                                            FROM outputs)
                           WHERE kept > ? AND row < (SELECT max(row) FROM outputs)))sql",
                   settings.output_megabytes * 1'000'000);
  }
}

void Scratch::erase(std::string_view text) {
  for (const char* table : {"steps", "overheard", "outputs"}) {
    database_->run(
        fmt::format("DELETE FROM {} WHERE instr(lower(title || ' ' || text), lower(?))", table),
        text);
  }
  database_->run("VACUUM");
}

}  // namespace sayso::memory
