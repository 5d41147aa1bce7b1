#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <map>
#include <mutex>
#include <string>
#include <string_view>

#include "memory/engine.h"

// The server's log and metrics. They name routes and keys, and never a namespace or any content.

namespace sayso::api {

/// Writes a line of JSON to stderr, for what is no request.
void log_event(std::string_view event, std::string_view detail);

struct Served {
  std::string_view method;
  /// Its pattern. Empty if the request matched none.
  std::string_view route;
  std::uint16_t status = 0;
  std::chrono::duration<double> time{};
  std::string_view key;
  /// Of a failure of the server's own.
  std::string_view cause;
};

/// Any thread may use it.
class Telemetry {
 public:
  /// Logs and counts it.
  void record(const Served& served);
  /// In Prometheus's text format.
  [[nodiscard]] std::string metrics(memory::Engine& engine) const;

 private:
  static constexpr auto kBounds =
      std::to_array<double>({0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5, 30});

  struct Tally {
    std::map<std::uint16_t, std::uint64_t> statuses;
    std::array<std::uint64_t, kBounds.size()> within{};
    std::uint64_t count = 0;
    double seconds = 0;
  };

  [[nodiscard]] std::string request_metrics() const;

  mutable std::mutex mutex_;
  /// By their labels.
  std::map<std::string, Tally> tallies_;
};

}  // namespace sayso::api
