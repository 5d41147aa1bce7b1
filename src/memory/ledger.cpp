#include "memory/ledger.h"

namespace sayso::memory {

std::set<EventId> Ledger::shown() {
  const auto ids =
      database_.query("SELECT memory FROM shown WHERE session = ?", window_).all<EventId>();
  return {ids.begin(), ids.end()};
}

void Ledger::record(const EventId& id, Instant now) {
  database_.run("REPLACE INTO shown VALUES (?, ?, ?)", window_, id, now);
}

void Ledger::clear() { database_.run("DELETE FROM shown WHERE session = ?", window_); }

}  // namespace sayso::memory
