// What went wrong where nobody could be told: in a hook, or in the background. `status` shows it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/time.h"
#include "memory/home.h"

namespace sayso::memory {

struct Fault {
  Instant at;
  std::string message;
  /// How often this message came; `at` is the last time.
  std::size_t count = 1;
};

/// Does nothing if the file cannot be written: `status` looks for those causes itself.
void note_fault(const Home& home, Instant now, std::string_view message) noexcept;

/// A fault as a line of the file, for a signal handler, which cannot format one.
[[nodiscard]] std::string fault_line(Instant now, std::string_view message);
/// Safe in a signal handler.
void append_fault_line(const char* file, std::string_view line) noexcept;

/// Those of the last week, newest first.
[[nodiscard]] std::vector<Fault> recent_faults(const Home& home, Instant now);

}  // namespace sayso::memory
