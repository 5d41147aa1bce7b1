#pragma once

#include <set>
#include <span>
#include <vector>

#include "belief/memory.h"
#include "belief/registry.h"
#include "log/event.h"

namespace sayso::belief {

struct Folded {
  /// In order of id.
  std::vector<Memory> memories;
  /// Events whose content must be deleted. More events never take one out of this set.
  std::set<EventId> erased;

  bool operator==(const Folded&) const = default;
};

/// What the events amount to, whatever their order and however often each is given.
///
/// Events bear on one another only through links and through a shared subject in one scope. So the
/// whole log, or any part of it that is closed under both, gives the same answer for that part.
[[nodiscard]] Folded fold(std::span<const log::Event> events, const Registry& registry);

}  // namespace sayso::belief
