#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "base/files.h"

namespace sayso::convert {

/// Where, and within what limits, other programs read a document.
struct Workshop {
  /// Each conversion has a folder of its own in it, for as long as it takes.
  Path folder;
  /// A command and its arguments, among which "{}" stands for a WAV file.
  std::vector<std::string> transcriber;
  std::chrono::seconds time_limit{};
  std::size_t memory_bytes = 0;
  /// Called several times a second while a program runs. What it throws ends the conversion.
  std::function<void()> heartbeat = [] {};
};

/// Removes what conversions that were killed have left in the folder.
void sweep(const Path& folder);

}  // namespace sayso::convert
