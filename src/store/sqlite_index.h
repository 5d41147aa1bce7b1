#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "belief/memory.h"
#include "store/index.h"
#include "store/sqlite.h"

namespace sayso::store {

/// The keyword index and the vectors. They cover every row of `memories`, history included.
class SqliteIndex final : public Index {
 public:
  /// Touches no table, so that a store with a broken index can be opened and rebuilt.
  explicit SqliteIndex(sqlite::Database& database) : database_(database) {}

  // The fold calls these inside its transaction.
  /// Replaces the tables with empty ones.
  void reset();
  void add(std::int64_t row, const belief::Memory& memory);
  /// Removes the row's terms and vectors.
  void remove(std::int64_t row);

  /// Rewrites the index so that it holds no trace of a removed row.
  void scrub();
  /// What is wrong with the index.
  [[nodiscard]] std::vector<std::string> check();

 private:
  sqlite::Database& database_;
};

}  // namespace sayso::store
