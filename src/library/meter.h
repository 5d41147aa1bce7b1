#pragma once

#include <cstdint>

#include "memory/engine.h"

// The tokens that a chat model is given each day, in UTC, across all processes.

namespace sayso::library {

/// Takes tokens from today's allowance.
class Charge {
 public:
  /// Throws Failure::denied if there are not so many left.
  Charge(memory::Engine& engine, std::uint64_t tokens);

  /// Corrects it to what was really used.
  void settle(std::uint64_t tokens);

 private:
  memory::Engine& engine_;
  Instant at_;
  std::uint64_t tokens_;
};

}  // namespace sayso::library
