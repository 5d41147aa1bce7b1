#pragma once

#include "store/sqlite.h"
#include "store/tables.h"

namespace sayso::store {

class SqliteLocal final : public LocalState {
 public:
  explicit SqliteLocal(sqlite::Database& database) : database_(database) {}

  std::optional<std::string> get(std::string_view name) override;
  std::map<std::string, std::string> starting(std::string_view prefix) override;
  void set(std::string_view name, std::string_view value) override;
  void remove(std::string_view name) override;

  void add_fingerprint(const Fingerprint& fingerprint) override;
  bool has_fingerprint(const Fingerprint& fingerprint) override;
  std::vector<Fingerprint> fingerprints() override;

 private:
  sqlite::Database& database_;
};

}  // namespace sayso::store
