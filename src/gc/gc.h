// Keeps the memory short and useful as it ages. What it does follows from the store and the date
// alone, so whoever sets it off gains nothing by that.
#pragma once

#include <cstdint>

#include "gc/report.h"
#include "memory/scope.h"

namespace sayso::gc {

enum class Mode : std::uint8_t { dry_run, for_real };

/// Expires, suggests, demotes and reinforces in the scope, and finds its stale claims. No claim
/// that a user has said or pinned is forgotten, erased or demoted. A dry run needs no write access.
[[nodiscard]] Report collect(memory::Engine& engine, const memory::Scope& scope, Mode mode);

/// The same in every project, unless it has been done today or the settings forbid it. A failure is
/// noted for `status` too.
void collect_daily(memory::Engine& engine);

}  // namespace sayso::gc
