#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "recall/entry.h"

namespace sayso::gc {

/// What a run has done, or would do.
struct Report {
  /// Nothing expires before then, since the clock has jumped.
  std::optional<Instant> expiry_resumes;
  /// Held memories that were not reviewed in time. A user can still keep them.
  std::vector<EventId> lapsed;
  /// Those whose text has now gone.
  std::vector<EventId> erased;
  /// To-dos and digests, as they stood before they were forgotten.
  std::vector<recall::Entry> expired;
  std::vector<log::Motion> suggested;
  std::vector<EventId> demoted;
  std::vector<EventId> reinforced;
  std::vector<recall::Entry> stale;
};

/// A paragraph for each part that is not empty, with its first few items. `show` gives the lines of
/// one claim.
[[nodiscard]] std::string summary(const Report& report,
                                  const std::function<std::string(const recall::Entry&)>& show);

}  // namespace sayso::gc
