#pragma once

#include <cstdint>

namespace sayso::relate {

/// How one claim stands to another.
enum class Tie : std::uint8_t {
  rewords,
  /// In so many words: "SQS instead of RabbitMQ". It is text::outdates that finds this one.
  replaces,
  /// It gives another value, and the policy decides.
  contradicts,
  extends,
  // Too unsure to act on, so they are suggested to the user.
  may_reword,
  may_replace,
};

}  // namespace sayso::relate
