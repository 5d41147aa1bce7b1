#include "recall/ledger.h"

#include <chrono>
#include <utility>

namespace sayso::recall {
namespace {

using store::sqlite::Mode;

constexpr std::chrono::milliseconds kPatience{50};
constexpr std::chrono::days kRetention{30};

}  // namespace

Ledger::Ledger(const Path& scratch_file, std::string session)
    : database_(scratch_file, Mode::write, kPatience), session_(std::move(session)) {
  database_.script(R"sql(
    PRAGMA synchronous = OFF;
    PRAGMA journal_mode = MEMORY;
    CREATE TABLE IF NOT EXISTS shown (
      session TEXT, memory BLOB, at INTEGER, PRIMARY KEY (session, memory)
    ) WITHOUT ROWID;
  )sql");
}

std::set<EventId> Ledger::shown() {
  const auto ids =
      database_.query("SELECT memory FROM shown WHERE session = ?", session_).all<EventId>();
  return {ids.begin(), ids.end()};
}

void Ledger::record(const Block& block, Instant now) {
  store::sqlite::Atomic atomic(database_, Mode::write);
  for (const Shown& item : block.items) {
    database_.run("REPLACE INTO shown VALUES (?, ?, ?)", session_, item.entry.memory.id, now);
  }
  atomic.commit();
}

void Ledger::clear(Instant now) {
  database_.run("DELETE FROM shown WHERE session = ? OR at < ?", session_, now - kRetention);
}

}  // namespace sayso::recall
