#pragma once

#include <chrono>
#include <cstdint>

#include "base/time.h"

namespace sayso::log {

/// A hybrid logical clock: wall time, but always after every event that the writer had seen.
struct Clock {
  Instant wall;
  std::uint32_t counter = 0;

  auto operator<=>(const Clock&) const = default;
};

/// An event later than this is from the far future: it waits, and does not move our clock.
[[nodiscard]] constexpr Instant horizon(Instant now) { return now + std::chrono::hours{24}; }

/// The clock of a new event, given the latest one in the log that is within the horizon.
[[nodiscard]] Clock tick(Clock latest, Instant now);

}  // namespace sayso::log
