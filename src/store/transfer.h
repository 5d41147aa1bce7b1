// Moving a whole store from one database to another.
#pragma once

#include <cstdint>
#include <string_view>

#include "store/table_store.h"

namespace sayso::store {

struct Transferred {
  std::uint64_t events = 0;
  std::uint64_t local_values = 0;
  std::uint64_t jobs = 0;
  /// How many memories have brought theirs.
  std::uint64_t vectors = 0;
};

/// Copies one state of the log, the local state, the jobs, and the vectors from `model`. It checks
/// each signature, reads all but the vectors back and checks the beliefs, and only then commits.
/// Throws Failure::conflict if `to` has any events.
[[nodiscard]] Transferred transfer(TableStore& from, TableStore& to, std::string_view model,
                                   const Progress& progress);

}  // namespace sayso::store
