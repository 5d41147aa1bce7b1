#pragma once

#include "api/json.h"
#include "library/filter.h"

// Supermemory's two grammars of filters. Each reader throws Failure::invalid, and takes null for no
// filter. Private to this layer.

namespace sayso::api {

/// {"field", "operator", "value", "caseSensitive"}, or {"operator": "and" or "or", "operands"}.
[[nodiscard]] library::Filter read_v5_filter(const Json& filter);

/// {"AND": [...]} or {"OR": [...]}, of such groups and of {"key", "value", "filterType", ...}.
[[nodiscard]] library::Filter read_legacy_filter(const Json& filter);

}  // namespace sayso::api
