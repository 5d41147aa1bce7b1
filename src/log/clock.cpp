#include "log/clock.h"

#include <limits>

namespace sayso::log {

Clock tick(Clock latest, Instant now) {
  if (now > latest.wall) return {.wall = now};
  if (latest.counter == std::numeric_limits<std::uint32_t>::max()) {
    return {.wall = latest.wall + std::chrono::milliseconds{1}};
  }
  return {.wall = latest.wall, .counter = latest.counter + 1};
}

}  // namespace sayso::log
