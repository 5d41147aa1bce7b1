#pragma once

#include <chrono>

#include "postgres/connection.h"

namespace sayso::postgres {

/// Gives each table that may have held erased text new files, with only its live rows. The old ones
/// are emptied by the commit. It needs the write lock, and readers wait for it too.
void rewrite_tables(Connection& connection, std::chrono::milliseconds patience);

}  // namespace sayso::postgres
