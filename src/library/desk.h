#pragma once

#include <string_view>

#include "access/key.h"
#include "log/header.h"
#include "memory/engine.h"

namespace sayso::library {

/// What every operation works with: an engine, and the key that says what it may touch.
struct Desk {
  memory::Engine& engine;
  const access::Key& key;

  [[nodiscard]] store::Store& store() const { return engine.store(); }
  [[nodiscard]] Instant now() const { return engine.now(); }
};

/// The agent of all that the library writes. Stores hold it: never change it.
inline constexpr std::string_view kAgent = "api";

// An application is no user and no agent of theirs, so it can overrule neither.
inline constexpr log::Channel kTextChannel = log::Channel::import;
inline constexpr log::Channel kFactChannel = log::Channel::automatic;

}  // namespace sayso::library
