#pragma once

#include <chrono>
#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "access/key.h"

namespace sayso::access {

/// Counts each key's requests in a window that opens with the first. Any thread may use it.
class RateLimiter {
 public:
  /// Nothing if the request may go ahead, and otherwise how long it is until one may.
  [[nodiscard]] std::optional<std::chrono::milliseconds> admit(const Key& key, Instant now);

 private:
  struct Window {
    Instant end;
    std::uint32_t requests = 0;
  };

  std::mutex mutex_;
  std::map<std::string, Window> windows_;
};

}  // namespace sayso::access
