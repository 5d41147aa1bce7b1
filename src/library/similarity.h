#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "recall/hit.h"

namespace sayso::library {

/// One for each hit, on the scale for which Supermemory's clients have fixed their thresholds: 0.3
/// for what may help, 0.6 for what answers, and 0.85 for the very thing that the query says. The
/// hits must be in the order of their search.
[[nodiscard]] std::vector<double> similarities_of(std::span<const recall::Hit> hits,
                                                  std::string_view query);

}  // namespace sayso::library
