#pragma once

#include <optional>

#include "base/time.h"

namespace sayso::belief {

/// From where the log is looked at. By default it is all seen.
struct Vantage {
  /// What was believed then: only what had been recorded counts.
  std::optional<Instant> as_of;
  /// What held then: only what had come into force counts, but with every later correction.
  std::optional<Instant> valid_at;
  /// What has been retracted since is out of sight even `as_of` an earlier time.
  bool heeds_retractions = false;

  /// The time at which to read what is folded, unless that is the present.
  [[nodiscard]] std::optional<Instant> moment() const { return valid_at ? valid_at : as_of; }
};

}  // namespace sayso::belief
