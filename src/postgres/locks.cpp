#include "postgres/locks.h"

#include "base/error.h"

namespace sayso::postgres {
namespace {

// Advisory locks, which start with "SAYS".
constexpr std::int64_t kCreating = 0x53'41'59'53'00'00'00'01;
constexpr std::int64_t kBuilding = kCreating + 1;

}  // namespace

void lock_for_creation(Connection& connection) {
  connection.run("SELECT pg_advisory_xact_lock($1)", kCreating);
}

void lock_for_writing(Connection& connection) {
  // A server that is frozen or cut off must not hold up the others for long.
  connection.run("SET LOCAL idle_in_transaction_session_timeout = '30s'");
  connection.run("LOCK TABLE stamp IN EXCLUSIVE MODE");
}

void lock_for_reading(Connection& connection) {
  connection.run("LOCK TABLE memories IN ACCESS SHARE MODE");
}

void keep_out_readers(Connection& connection) {
  connection.run(R"sql(
    LOCK TABLE memories, events, sayings, outlines, postings, vectors, jobs, uploads, local
    IN ACCESS EXCLUSIVE MODE)sql");
}

void keep_out_index_builders(Connection& connection) {
  if (connection.query("SELECT pg_try_advisory_xact_lock($1)", kBuilding).front().get<bool>(0))
    return;
  throw Error(Failure::busy, "another process is building an index",
              "try again when it has finished");
}

BuildersLock::BuildersLock(Connection& connection)
    : connection_(connection),
      is_held_(
          connection.query("SELECT pg_try_advisory_lock($1)", kBuilding).front().get<bool>(0)) {}

BuildersLock::~BuildersLock() {
  try {
    if (is_held_) connection_.run("SELECT pg_advisory_unlock($1)", kBuilding);
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch)
    // It has gone with the connection.
  }
}

}  // namespace sayso::postgres
