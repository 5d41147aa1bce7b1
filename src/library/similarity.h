#pragma once

#include <string_view>

#include "recall/hit.h"

namespace sayso::library {

/// A hit's relevance on the scale for which Supermemory's clients have fixed their thresholds: 0.3
/// for what may help, 0.6 for what answers, and 0.85 for the very thing that the query says.
[[nodiscard]] double similarity_of(const recall::Hit& hit, std::string_view query);

}  // namespace sayso::library
