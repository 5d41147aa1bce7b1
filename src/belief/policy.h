// The belief policy: all that sayso knows about whose word counts.
#pragma once

#include <cstdint>
#include <string_view>

#include "log/header.h"

namespace sayso::belief {

/// The numbers are stored.
enum class Policy : std::uint8_t { ranked = 1, newest = 2 };

[[nodiscard]] std::string_view name_of(Policy policy);

/// Two claims that give different values for one subject, in one scope, over overlapping time.
struct Conflict {
  log::Channel earlier_rank{};
  log::Channel later_rank{};
  bool same_author = false;
  /// The later one was made in order to replace the earlier one.
  bool deliberate = false;
  /// A user has asked for that.
  bool on_users_word = false;
};

/// What the later claim does to the earlier one.
enum class Verdict : std::uint8_t { supersedes, disputes, challenges };

struct Ruling {
  Verdict verdict{};
  /// The rule that gave it, as a clause.
  std::string_view rule;
};

[[nodiscard]] Ruling judge(const Conflict& conflict, Policy policy);

}  // namespace sayso::belief
