#pragma once

#include <string_view>

#include "base/time.h"

namespace sayso::text {

/// Reads a date, with or without a time, as people and programs write it. Without a zone it is in
/// UTC. Throws Failure::invalid if it is no date, or could be two (01/02/2026).
[[nodiscard]] Instant parse_instant(std::string_view written);

}  // namespace sayso::text
