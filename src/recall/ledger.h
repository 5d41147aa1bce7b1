#pragma once

#include <set>
#include <string>

#include "recall/block.h"
#include "store/sqlite.h"

namespace sayso::recall {

/// What one session has been shown, so that nothing is pushed to it twice. It holds ids and no
/// text, in a scratch file: losing that costs only a repeated line.
class Ledger {
 public:
  Ledger(const Path& scratch_file, std::string session);

  [[nodiscard]] std::set<EventId> shown();
  void record(const Block& block, Instant now);
  /// For when the session has lost its context. Also drops what all sessions saw long ago.
  void clear(Instant now);

 private:
  store::sqlite::Database database_;
  std::string session_;
};

}  // namespace sayso::recall
