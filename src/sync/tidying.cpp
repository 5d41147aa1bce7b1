#include "sync/tidying.h"

#include "memory/arrivals.h"
#include "sync/erasures.h"
#include "sync/folders.h"

namespace sayso::sync {

void tidy_up(Engine& engine) {
  constexpr std::size_t kSettledAtOnce = 100;
  match_twins(engine);
  memory::settle_arrivals(engine, kSettledAtOnce);
  try {
    write_receipts(engine);
  } catch (const Error& error) {
    // A reader is in the way of the scrub. The erasure stays unconfirmed until the next time.
    if (error.failure() != Failure::busy) throw;
  }
}

}  // namespace sayso::sync
