#pragma once

#include <chrono>
#include <cstdint>
#include <memory>

#include "base/files.h"
#include "store/store.h"

namespace sayso::store {

enum class Access : std::uint8_t {
  /// Never changes the file. A store that does not exist reads as an empty one.
  read,
  /// Creates the store if it does not exist.
  write,
  /// As `write`, and accepts projections of another version, in order to rebuild them.
  repair,
};

/// Throws Failure::too_new, having changed nothing, for a store that needs a later release.
/// `patience` is how long to wait for another process's lock.
[[nodiscard]] std::unique_ptr<Store> open_sqlite_store(const Path& file, Access access,
                                                       std::chrono::milliseconds patience);

}  // namespace sayso::store
