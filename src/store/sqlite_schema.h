// The tables that are promised forever, and the stamp that says which release can read them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "store/sqlite.h"

namespace sayso::store {

inline constexpr int kStoreFormat = 1;
/// Raised whenever the fold, the text analysis or a projection's table changes.
inline constexpr int kProjectionVersion = 1;

/// Whether the database has no table yet.
[[nodiscard]] bool is_blank(sqlite::Database& database);
/// Throws unless it is a store that this release can read. Changes nothing.
void check_stamp(sqlite::Database& database);
void create_log_tables(sqlite::Database& database);

[[nodiscard]] bool projections_are_current(sqlite::Database& database);
void stamp_projections(sqlite::Database& database);

[[nodiscard]] std::optional<std::string> local_value(sqlite::Database& database,
                                                     std::string_view name);
void set_local_value(sqlite::Database& database, std::string_view name, std::string_view value);

}  // namespace sayso::store
