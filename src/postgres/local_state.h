#pragma once

#include "postgres/memo.h"
#include "store/tables.h"

namespace sayso::postgres {

class LocalState final : public store::LocalState {
 public:
  explicit LocalState(Connection& connection) : connection_(connection) {}

  std::optional<std::string> get(std::string_view name) override;
  std::map<std::string, std::string> starting(std::string_view prefix) override;
  void set(std::string_view name, std::string_view value) override;
  void remove(std::string_view name) override;

  void add_fingerprint(const store::Fingerprint& fingerprint) override;
  bool has_fingerprint(const store::Fingerprint& fingerprint) override;
  std::vector<store::Fingerprint> fingerprints() override;

 private:
  Connection& connection_;
  Memo<std::map<std::string, std::optional<std::string>>> values_{connection_};
};

}  // namespace sayso::postgres
