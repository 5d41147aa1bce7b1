#pragma once

#include <set>
#include <string>
#include <utility>

#include "log/ids.h"
#include "memory/scratch.h"

namespace sayso::memory {

/// What one context window has been shown, so that nothing is pushed to it twice. It holds ids and
/// no text.
class Ledger {
 public:
  Ledger(Scratch& scratch, std::string window)
      : database_(scratch.database()), window_(std::move(window)) {}

  [[nodiscard]] std::set<EventId> shown();
  void record(const EventId& id, Instant now);
  /// For when the window has lost its context.
  void clear();

 private:
  store::sqlite::Database& database_;
  std::string window_;
};

}  // namespace sayso::memory
