// Who keeps out whom. Each is taken in a transaction and lasts as long, but for BuildersLock.
#pragma once

#include <string_view>

#include "postgres/connection.h"

namespace sayso::postgres {

/// Whatever the server's default, a writer must see all that was committed before it got the lock.
inline constexpr std::string_view kBeginWriting = "BEGIN ISOLATION LEVEL READ COMMITTED";
inline constexpr std::string_view kBeginReading = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY";

void lock_for_creation(Connection& connection);
/// Keeps out other writers, and no readers.
void lock_for_writing(Connection& connection);
/// Comes before a snapshot's first read. A table that was made or rewritten after that read would
/// look empty, so this keeps out a rebuild and a scrub.
void lock_for_reading(Connection& connection);
void keep_out_readers(Connection& connection);
/// Throws Failure::busy at once if there is one. It waits for us, so we must not wait for it.
void keep_out_index_builders(Connection& connection);

/// The right to build indexes, which takes many transactions.
class BuildersLock {
 public:
  explicit BuildersLock(Connection& connection);
  BuildersLock(const BuildersLock&) = delete;
  BuildersLock& operator=(const BuildersLock&) = delete;
  ~BuildersLock();

  /// False if another process has it.
  [[nodiscard]] bool is_held() const { return is_held_; }

 private:
  Connection& connection_;
  bool is_held_;
};

}  // namespace sayso::postgres
