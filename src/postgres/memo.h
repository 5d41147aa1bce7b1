#pragma once

#include <cstdint>

#include "postgres/connection.h"

namespace sayso::postgres {

/// What has been read in the open transaction. No other process can change that: a reader has a
/// snapshot, and a writer has the lock.
template <typename Known>
class Memo {
 public:
  explicit Memo(const Connection& connection) : connection_(connection) {}

  /// Outside a transaction, each call gives a blank one.
  [[nodiscard]] Known& current() {
    if (transaction_ == 0 || transaction_ != connection_.transaction()) forget();
    transaction_ = connection_.transaction();
    return known_;
  }

  void forget() { known_ = {}; }

 private:
  const Connection& connection_;
  std::uint64_t transaction_ = 0;
  Known known_;
};

}  // namespace sayso::postgres
