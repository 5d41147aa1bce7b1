#pragma once

#include <map>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include "belief/memory.h"
#include "belief/policy.h"
#include "belief/registry.h"
#include "belief/vantage.h"
#include "log/event.h"

namespace sayso::belief {

/// For an earlier and a later claim, the rule by which one superseded, challenged or disputed the
/// other.
using Rulings = std::map<std::pair<EventId, EventId>, std::string_view>;

struct Folded {
  /// In order of id.
  std::vector<Memory> memories;
  /// Events whose content must be deleted. More events never take one out of this set.
  std::set<EventId> erased;
  Rulings rulings;

  bool operator==(const Folded&) const = default;
};

/// What the events amount to, whatever their order and however often each is given.
///
/// Events bear on one another only through links that are no citations, and through a shared
/// subject in one scope. So the whole log, or any part of it that is closed under both, gives the
/// same answer for that part.
[[nodiscard]] Folded fold(std::span<const log::Event> events, const Registry& registry,
                          Policy policy = Policy::ranked, const Vantage& vantage = {});

}  // namespace sayso::belief
