#include "postgres/local_state.h"

namespace sayso::postgres {

std::optional<std::string> LocalState::get(std::string_view name) {
  auto& values = values_.current();
  const std::string key(name);
  if (!values.contains(key)) {
    values.emplace(
        key,
        connection_.query("SELECT value FROM local WHERE name = $1", name).first<std::string>());
  }
  return values.at(key);
}

std::map<std::string, std::string> LocalState::starting(std::string_view prefix) {
  std::map<std::string, std::string> values;
  for (const Row& row : connection_.query(
           R"sql(SELECT name, value FROM local WHERE name >= $1 AND name < $1 || '\xFF'::bytea)sql",
           prefix)) {
    values.emplace(row.bytes(0), row.bytes(1));
  }
  return values;
}

void LocalState::set(std::string_view name, std::string_view value) {
  connection_.run("INSERT INTO local VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET value = $2",
                  name, value);
  values_.current()[std::string(name)] = value;
}

void LocalState::remove(std::string_view name) {
  connection_.run("DELETE FROM local WHERE name = $1", name);
  values_.current()[std::string(name)].reset();
}

void LocalState::add_fingerprint(const store::Fingerprint& fingerprint) {
  connection_.run("INSERT INTO fingerprints VALUES ($1) ON CONFLICT DO NOTHING", fingerprint);
}

bool LocalState::has_fingerprint(const store::Fingerprint& fingerprint) {
  return !connection_.query("SELECT FROM fingerprints WHERE value = $1", fingerprint).empty();
}

std::vector<store::Fingerprint> LocalState::fingerprints() {
  return connection_.query("SELECT value FROM fingerprints ORDER BY value")
      .all<store::Fingerprint>();
}

}  // namespace sayso::postgres
