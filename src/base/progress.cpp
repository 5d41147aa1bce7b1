#include "base/progress.h"

#include <fmt/format.h>
#include <unistd.h>

#include <chrono>
#include <iostream>
#include <memory>
#include <string>

namespace sayso {
namespace {

class Meter {
 public:
  Meter() = default;
  Meter(const Meter&) = delete;
  Meter& operator=(const Meter&) = delete;
  ~Meter() { wipe(); }

  void update(std::string_view job, std::uint64_t done, std::uint64_t total) {
    if (total != 0 && done >= total) {
      wipe();
    } else if (const auto now = Clock::now(); now >= next_drawing_) {
      next_drawing_ = now + kInterval;
      std::cerr << fmt::format("{}{} {}", kWipeLine, job, amount(done, total));
      drawn_ = true;
    }
  }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::milliseconds kInterval{200};
  static constexpr std::string_view kWipeLine = "\r\x1b[K";
  static constexpr std::uint64_t kBarWidth = 24;

  static std::string amount(std::uint64_t done, std::uint64_t total) {
    if (total == 0) return std::to_string(done);
    const std::string filled(done * kBarWidth / total, '#');
    return fmt::format("[{:<{}}] {}%", filled, kBarWidth, done * 100 / total);
  }

  void wipe() {
    if (drawn_) std::cerr << kWipeLine;
    drawn_ = false;
  }

  Clock::time_point next_drawing_ = Clock::now() + kInterval;
  bool drawn_ = false;
};

}  // namespace

Progress progress_on_stderr() {
  if (::isatty(STDERR_FILENO) == 0) return no_progress;
  return
      [meter = std::make_shared<Meter>()](std::string_view job, std::uint64_t done,
                                          std::uint64_t total) { meter->update(job, done, total); };
}

}  // namespace sayso
