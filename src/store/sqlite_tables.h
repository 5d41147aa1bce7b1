#pragma once

#include "store/sqlite_store.h"
#include "store/table_store.h"

namespace sayso::store {

/// `open_sqlite_store`, for those who need more than the port.
[[nodiscard]] std::unique_ptr<TableStore> open_sqlite_tables(const Path& file, Access access,
                                                             std::chrono::milliseconds patience);

}  // namespace sayso::store
