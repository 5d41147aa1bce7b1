#pragma once

#include <chrono>
#include <cstdint>
#include <string>

namespace sayso {

using Instant = std::chrono::sys_time<std::chrono::milliseconds>;

[[nodiscard]] constexpr Instant from_unix_ms(std::int64_t ms) {
  return Instant{std::chrono::milliseconds{ms}};
}
[[nodiscard]] constexpr std::int64_t unix_ms(Instant instant) {
  return instant.time_since_epoch().count();
}

/// Only front ends read the clock; everything below them is told the time.
[[nodiscard]] Instant system_now();

/// "2026-03-01", in UTC.
[[nodiscard]] std::string format_day(Instant instant);
/// "2026-03-01T09:30:00Z".
[[nodiscard]] std::string format_instant(Instant instant);
/// "2026-03-01T09:30:00.250Z".
[[nodiscard]] std::string format_milliseconds(Instant instant);

}  // namespace sayso
