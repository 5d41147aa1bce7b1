#pragma once

#include "sync/identity.h"

namespace sayso::sync {

/// What is due once events have come in: receipts, the matching of twins, and the guard and
/// relating for a few claims. More are left to `sayso upkeep`, or to a server.
void tidy_up(Engine& engine);

}  // namespace sayso::sync
