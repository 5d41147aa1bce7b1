// Restoring a backup. Private to this layer: `import` tells a backup by its first line.
#pragma once

#include "memory/import.h"
#include "memory/json_row.h"

namespace sayso::memory {

[[nodiscard]] bool starts_backup(const Lines& lines);

/// Verifies and adds each event. A backup has no private key, so a store that did not write it
/// carries on under its own key, and records that its user is the backup's.
[[nodiscard]] ImportReport restore(Engine& engine, Lines& lines, const ImportRequest& request);

}  // namespace sayso::memory
