#pragma once

#include <utility>

#include "postgres/address.h"
#include "store/remote.h"
#include "store/table_store.h"

namespace sayso::postgres {

/// A store in PostgreSQL. Each opening has a connection of its own, which it renews when it is
/// lost.
class Database final : public store::Remote {
 public:
  /// Only reads the URL. Throws Failure::usage.
  explicit Database(std::string url) : address_(std::move(url)) {}

  [[nodiscard]] std::unique_ptr<store::TableStore> open_tables(
      store::Access access, std::chrono::milliseconds patience) const;
  [[nodiscard]] std::unique_ptr<store::Store> open(
      store::Access access, std::chrono::milliseconds patience) const override {
    return open_tables(access, patience);
  }
  [[nodiscard]] std::string name() const override { return address_.name(); }

 private:
  Address address_;
};

}  // namespace sayso::postgres
