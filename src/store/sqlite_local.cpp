#include "store/sqlite_local.h"

#include "store/sqlite_schema.h"

namespace sayso::store {

std::optional<std::string> SqliteLocal::get(std::string_view name) {
  return local_value(database_, name);
}

std::map<std::string, std::string> SqliteLocal::starting(std::string_view prefix) {
  std::map<std::string, std::string> values;
  auto row = database_.query("SELECT name, value FROM local WHERE name >= ? AND name < ?", prefix,
                             std::string(prefix) + '\xFF');
  while (row.next()) values.emplace(row.bytes(0), row.bytes(1));
  return values;
}

void SqliteLocal::set(std::string_view name, std::string_view value) {
  set_local_value(database_, name, value);
  if (name == kLocalPolicy) admit_only_readers_of_policies(database_);
}

void SqliteLocal::remove(std::string_view name) {
  database_.run("DELETE FROM local WHERE name = ?", name);
}

void SqliteLocal::add_fingerprint(const Fingerprint& fingerprint) {
  database_.run("REPLACE INTO fingerprints VALUES (?)", fingerprint);
}

bool SqliteLocal::has_fingerprint(const Fingerprint& fingerprint) {
  return database_.query("SELECT 1 FROM fingerprints WHERE value = ?", fingerprint).next();
}

std::vector<Fingerprint> SqliteLocal::fingerprints() {
  return database_.query("SELECT value FROM fingerprints ORDER BY value").all<Fingerprint>();
}

}  // namespace sayso::store
