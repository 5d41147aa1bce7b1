// Reading the log for another machine. Nothing comes out that its reach does not allow.
#pragma once

#include <functional>
#include <vector>

#include "sync/reach.h"

namespace sayso::sync {

struct Holding {
  Summary summary;
  bool may_leave = false;
};

/// Every stream that may pass either way.
[[nodiscard]] std::vector<Holding> take_stock(Engine& engine, const Reach& reach);

/// The first page of the ranges.
[[nodiscard]] Page read_page(Engine& engine, const Reach& reach, std::vector<Range> ranges);

/// All that may leave, in the order in which it is sent.
[[nodiscard]] std::vector<Range> all_ranges(Engine& engine, const Reach& reach);
void each_leaving(Engine& engine, const Reach& reach, std::vector<Range> ranges,
                  const std::function<void(const log::Event&)>& visit);

/// Up to a page of those events, leaving out any that this machine wants too.
[[nodiscard]] Envelopes find_wanted(Engine& engine, const Reach& reach,
                                    const std::vector<EventId>& wanted);

}  // namespace sayso::sync
