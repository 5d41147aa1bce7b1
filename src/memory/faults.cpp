#include "memory/faults.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <sstream>

#include "text/unicode.h"

namespace sayso::memory {
namespace {

constexpr off_t kFileLimit = 64 * 1024;
constexpr std::size_t kMessageLimit = 1000;
constexpr std::chrono::days kRecent{7};

}  // namespace

void note_fault(const Home& home, Instant now, std::string_view message) noexcept {
  try {
    home.prepare();
    append_fault_line(home.faults_file().c_str(), fault_line(now, message));
  } catch (const std::exception&) {
    return;
  }
}

std::string fault_line(Instant now, std::string_view message) {
  return fmt::format("{} {}\n", unix_ms(now), text::one_line(text::prefix(message, kMessageLimit)));
}

void append_fault_line(const char* file, std::string_view line) noexcept {
  struct stat status{};
  const bool is_full = ::stat(file, &status) == 0 && status.st_size > kFileLimit;
  const int flags =
      O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC | O_NONBLOCK | (is_full ? O_TRUNC : 0);
  const Descriptor log(::open(file, flags, S_IRUSR | S_IWUSR));
  [[maybe_unused]] const ssize_t written = ::write(log.get(), line.data(), line.size());
}

std::vector<Fault> recent_faults(const Home& home, Instant now) {
  std::istringstream lines(read_file(home.faults_file(), 16 * kFileLimit).value_or(""));
  std::vector<Fault> faults;
  for (std::string line; std::getline(lines, line);) {
    std::istringstream fields(line);
    std::int64_t ms = 0;
    std::string message;
    if (!std::getline(fields >> ms >> std::ws, message) || from_unix_ms(ms) < now - kRecent)
      continue;

    const auto same = std::ranges::find(faults, message, &Fault::message);
    if (same == faults.end()) {
      faults.push_back({from_unix_ms(ms), std::move(message)});
    } else {
      same->at = from_unix_ms(ms);
      ++same->count;
    }
  }
  std::ranges::sort(faults, std::greater{}, &Fault::at);
  return faults;
}

}  // namespace sayso::memory
