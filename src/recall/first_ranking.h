// Ranks a pool by what the index knows, without reading any memory.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "recall/pool.h"
#include "recall/search_signals.h"
#include "text/period.h"

namespace sayso::recall {

struct Ranked {
  const Pool* pool = nullptr;
  Evidence evidence;
  SearchSignals signals;
  double log_odds = 0;

  [[nodiscard]] store::Key key() const { return evidence.outline.key; }
  /// Sets the log odds by the signals that it has.
  void score();
};

/// Whether a memory with none of the query's words must lie near it, or only faintly so.
enum class Leniency : std::uint8_t { strict, lenient };

/// In no order, and without those that have neither a word nor a likely meaning. It admits the
/// neighbours of the turns that match.
[[nodiscard]] std::vector<Ranked> rank_pool(store::Index& index, Pool& pool,
                                            std::span<const text::Period> periods,
                                            Leniency leniency);

}  // namespace sayso::recall
