#include "base/time.h"

#include <fmt/format.h>

namespace sayso {

using std::chrono::days;
using std::chrono::floor;

Instant system_now() { return floor<std::chrono::milliseconds>(std::chrono::system_clock::now()); }

std::string format_day(Instant instant) {
  const std::chrono::year_month_day date{floor<days>(instant)};
  return fmt::format("{:04}-{:02}-{:02}", int{date.year()}, unsigned{date.month()},
                     unsigned{date.day()});
}

std::string format_instant(Instant instant) {
  const std::chrono::hh_mm_ss time{instant - floor<days>(instant)};
  return fmt::format("{}T{:02}:{:02}:{:02}Z", format_day(instant), time.hours().count(),
                     time.minutes().count(), time.seconds().count());
}

std::string format_milliseconds(Instant instant) {
  const auto fraction = instant - floor<std::chrono::seconds>(instant);
  std::string text = format_instant(instant);
  return text.insert(text.size() - 1, fmt::format(".{:03}", fraction.count()));
}

}  // namespace sayso
