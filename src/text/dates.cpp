#include "text/dates.h"

#include <algorithm>
#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "base/error.h"
#include "text/ascii.h"
#include "text/characters.h"
#include "text/language/calendar.h"
#include "text/unicode.h"

namespace sayso::text {
namespace {

namespace chrono = std::chrono;
using namespace std::chrono_literals;

constexpr std::size_t kMaxBytes = 100;

[[noreturn]] void refuse(const std::string& cause = "this is not a date") {
  throw Error(Failure::invalid, cause, "write it as 2026-03-01 or 2026-03-01T09:30:00Z");
}

std::int64_t number(std::string_view digits, std::size_t fewest, std::size_t most) {
  if (digits.size() < fewest || digits.size() > most) refuse();
  return std::stoll(std::string(digits));
}

chrono::milliseconds fraction(std::string_view digits) {
  if (digits.empty()) refuse();
  return chrono::milliseconds(number((std::string(digits) + "00").substr(0, 3), 3, 3));
}

chrono::sys_days make_day(std::string_view year, std::int64_t month, std::string_view day) {
  const chrono::year_month_day date{chrono::year(static_cast<int>(number(year, 4, 4))),
                                    chrono::month(static_cast<unsigned>(month)),
                                    chrono::day(static_cast<unsigned>(number(day, 1, 2)))};
  if (!date.ok()) refuse("the calendar has no such day");
  return date;
}

/// Seconds from 1973 on, or milliseconds from 2001 on. Other lengths could be compact dates.
std::optional<Instant> unix_time(std::string_view text) {
  const std::string_view whole = text.substr(0, ascii::skip(text, 0, ascii::is_digit));
  const std::string_view rest = text.substr(whole.size());
  if (whole.size() == 13 && rest.empty()) return from_unix_ms(number(whole, 13, 13));
  if (whole.size() != 9 && whole.size() != 10) return std::nullopt;
  const Instant instant{chrono::seconds(number(whole, 9, 10))};
  if (rest.empty()) return instant;
  if (!rest.starts_with('.') || !std::ranges::all_of(rest.substr(1), ascii::is_digit)) refuse();
  return instant + fraction(rest.substr(1));
}

/// Collects the parts of a date in whatever order they come, and then decides what they mean.
class DateReader {
 public:
  explicit DateReader(std::string_view folded) : rest_(folded) {}

  Instant read() {
    while (!rest_.empty()) {
      if (ascii::is_digit(rest_.front())) {
        read_number();
      } else if (ascii::is_letter(rest_.front())) {
        read_word();
      } else if (time_ && ascii::is_one_of(rest_.front(), "+-")) {
        read_offset();
      } else if (offset_ && rest_.starts_with('(') && rest_.ends_with(')')) {
        break;  // The zone again, by name.
      } else {
        read_separator();
      }
    }
    return day() + time_.value_or(0ms) - offset_.value_or(0min);
  }

 private:
  bool take(std::string_view wanted) {
    if (!rest_.starts_with(wanted)) return false;
    rest_.remove_prefix(wanted.size());
    return true;
  }

  std::string_view take_run(bool (*wanted)(char), std::size_t most = kMaxBytes) {
    const std::string_view run = rest_.substr(0, std::min(ascii::skip(rest_, 0, wanted), most));
    rest_.remove_prefix(run.size());
    return run;
  }

  void read_separator() {
    if (!ascii::is_space(rest_.front()) && !ascii::is_one_of(rest_.front(), ",./-")) refuse();
    if (numbers_.empty() && month_ == 0 && rest_.front() == '-') refuse();  // A negative year.
    if (numbers_.size() == 1 && rest_.front() == '.') dotted_ = true;
    rest_.remove_prefix(1);
  }

  void read_number() {
    const std::string_view digits = take_run(ascii::is_digit);
    const std::string_view next = trimmed(rest_);
    if (numbers_.empty() && digits.size() == 8) {
      numbers_ = {digits.substr(0, 4), digits.substr(4, 2), digits.substr(6)};
    } else if (numbers_.size() == 3 || rest_.starts_with(':') || next.starts_with("am") ||
               next.starts_with("pm")) {
      rest_ = {digits.data(), digits.size() + rest_.size()};
      read_time();
    } else {
      numbers_.push_back(digits);
    }
  }

  /// Two digits, after a colon or in ISO 8601's compact form without one.
  std::int64_t read_sixtieths(std::int64_t most) {
    if (!take(":") && !ascii::is_digit(ascii::peek(rest_, 0))) return 0;
    const std::int64_t value = number(take_run(ascii::is_digit, 2), 2, 2);
    if (value > most) refuse("the clock has no such time");
    return value;
  }

  void read_time() {
    if (time_) refuse();
    const chrono::hours hour(number(take_run(ascii::is_digit, 2), 1, 2));
    const bool hour_only = !rest_.starts_with(':') && !ascii::is_digit(ascii::peek(rest_, 0));
    time_ = hour + chrono::minutes(read_sixtieths(59));
    const std::size_t before_seconds = rest_.size();
    *time_ += chrono::seconds(read_sixtieths(60));  // 60 is a leap second.
    if (rest_.size() < before_seconds && ascii::is_digit(ascii::peek(rest_, 1)) &&
        (take(".") || take(","))) {
      *time_ += fraction(take_run(ascii::is_digit));
    }
    take_run(ascii::is_blank);
    const bool afternoon = take("pm") || take("p.m");
    if (afternoon || take("am") || take("a.m")) {
      if (hour < 1h || hour > 12h) refuse("the clock has no such time");
      *time_ += (afternoon ? 12h : 0h) - (hour == 12h ? 12h : 0h);
    } else if (hour_only) {
      refuse();
    }
    if (*time_ > 24h) refuse("the clock has no such time");
  }

  void read_offset() {
    if (offset_.value_or(0min) != 0min) refuse();  // "GMT+3" is one zone, "EST+3" two.
    const int sign = rest_.front() == '-' ? -1 : 1;
    rest_.remove_prefix(1);
    const chrono::hours hours(number(take_run(ascii::is_digit, 2), 1, 2));
    if (hours > 23h) refuse("there is no such time zone");
    offset_ = sign * (hours + chrono::minutes(read_sixtieths(59)));
  }

  void read_word() {
    const std::string_view word = take_run(ascii::is_letter);
    const auto* const month = std::ranges::find_if(
        language::kMonths, [word](const WordList& names) { return names.contains(word); });
    const auto* const zone = std::ranges::find(language::kZones, word, &language::Zone::name);
    if (month != language::kMonths.end() && month_ == 0) {
      month_ = month - language::kMonths.begin() + 1;
    } else if (zone != language::kZones.end()) {
      offset_ = offset_.value_or(chrono::hours(zone->hours));
    } else if (!language::kDateFillers.contains(word)) {
      refuse();
    }
  }

  [[nodiscard]] chrono::sys_days day() const {
    if (numbers_.size() != (month_ == 0 ? 3U : 2U)) refuse();
    const std::string_view first = numbers_.front();
    const std::string_view last = numbers_.back();
    const std::int64_t month = month_ != 0 ? month_ : number(numbers_[1], 1, 2);
    if (first.size() > 2) return make_day(first, month, last);
    const std::int64_t leading = number(first, 1, 2);
    if (month_ != 0 || leading > 12 || leading == month) return make_day(last, month, first);
    if (month > 12) return make_day(last, leading, numbers_[1]);
    if (!dotted_) refuse("this date could have its day or its month first");
    return make_day(last, month, first);
  }

  std::string_view rest_;
  std::vector<std::string_view> numbers_;
  std::int64_t month_ = 0;  ///< If it was given by name.
  bool dotted_ = false;     ///< Those who write dots put the day first.
  std::optional<chrono::milliseconds> time_;
  std::optional<chrono::minutes> offset_;
};

}  // namespace

Instant parse_instant(std::string_view written) {
  written = trimmed(written);
  if (written.size() > kMaxBytes) refuse();
  const std::string folded = fold(written);
  if (const auto instant = unix_time(folded)) return *instant;
  const Instant instant = DateReader(folded).read();
  if (instant < chrono::sys_days(1y / 1 / 1) || instant >= chrono::sys_days(10000y / 1 / 1)) {
    refuse("the year is outside 1 to 9999");
  }
  return instant;
}

}  // namespace sayso::text
