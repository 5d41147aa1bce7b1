// The tables, which lie in the schema `sayso`, and the stamp that says which release can read them.
#pragma once

#include <chrono>
#include <string>

#include "postgres/connection.h"
#include "store/sqlite_store.h"

namespace sayso::postgres {

/// The settings that every statement counts on.
[[nodiscard]] std::string greeting(store::Access access, std::chrono::milliseconds patience);

[[nodiscard]] bool is_blank(Connection& connection);
/// Unless another process is first.
void create_tables(Connection& connection);
/// Replaces them with empty ones. Readers wait from here to the commit.
void reset_projections(Connection& connection);

struct Stamp {
  bool has_current_projections = false;
  /// As Store::incarnation, but a restart of the server changes it too: from inside, that cannot be
  /// told from a restore of its files.
  std::string incarnation;
};

/// Throws Failure::too_new unless this release can read the store.
[[nodiscard]] Stamp read_stamp(Connection& connection);

}  // namespace sayso::postgres
