#include "postgres/scrub.h"

#include <fmt/format.h>

#include <algorithm>

#include "postgres/locks.h"
#include "postgres/shelves.h"

namespace sayso::postgres {
namespace {

/// New readers queue up behind us while we wait for an old one.
constexpr std::chrono::milliseconds kLongestWait{5000};

// VACUUM leaves a dead row's bytes in its page, and VACUUM FULL copies dead rows for as long as any
// older snapshot is open. A column that is computed anew makes a rewrite that does neither.
constexpr const char* kRewrites = R"sql(
  ALTER TABLE memories ALTER rank TYPE smallint USING rank + 0;
  ALTER TABLE events ALTER signature TYPE bytea USING signature || '';
  ALTER TABLE sayings ALTER key TYPE bigint USING key + 0;
  ALTER TABLE outlines ALTER length TYPE integer USING length + 0;
  ALTER TABLE postings ALTER uses TYPE integer USING uses + 0;
  ALTER TABLE vectors ALTER part TYPE integer USING part + 0;
  ALTER TABLE jobs ALTER attempts TYPE bigint USING attempts + 0;
  ALTER TABLE uploads ALTER job TYPE bigint USING job + 0;
  ALTER TABLE local ALTER value TYPE bytea USING value || '';
)sql";

}  // namespace

void rewrite_tables(Connection& connection, std::chrono::milliseconds patience) {
  keep_out_index_builders(connection);
  connection.script(
      fmt::format("SET LOCAL lock_timeout = {}",
                  std::clamp(patience, std::chrono::milliseconds{1}, kLongestWait).count()));
  keep_out_readers(connection);
  // They are slow to build, and can be built again with nobody waiting.
  Shelves(connection).drop_indexes();
  connection.script(kRewrites);
}

}  // namespace sayso::postgres
