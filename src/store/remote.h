#pragma once

#include <chrono>
#include <memory>
#include <string>

#include "store/sqlite_store.h"

namespace sayso::store {

/// The variable that holds the URL of one.
inline constexpr const char* kRemoteVariable = "SAYSO_STORE";

/// A store on a database server. Only sayso-net can make one, and any thread may open it.
class Remote {
 public:
  virtual ~Remote() = default;

  /// As `open_sqlite_store`. Throws Failure::busy if the server cannot be reached.
  [[nodiscard]] virtual std::unique_ptr<Store> open(Access access,
                                                    std::chrono::milliseconds patience) const = 0;
  /// Its address, with no password.
  [[nodiscard]] virtual std::string name() const = 0;
};

}  // namespace sayso::store
