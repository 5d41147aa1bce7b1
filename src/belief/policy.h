// The belief policy: all that sayso knows about whose word counts.
#pragma once

#include <cstdint>

#include "log/header.h"

namespace sayso::belief {

/// Two claims that give different values for one subject, in one scope, over overlapping time.
struct Conflict {
  log::Channel earlier_rank{};
  log::Channel later_rank{};
  bool same_author = false;
  /// The later one was made in order to replace the earlier one.
  bool deliberate = false;
};

/// What the later claim does to the earlier one.
enum class Verdict : std::uint8_t { supersedes, disputes, challenges };

[[nodiscard]] Verdict judge(const Conflict& conflict);

}  // namespace sayso::belief
