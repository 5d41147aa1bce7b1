#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "belief/memory.h"

namespace sayso::store {

/// Which memories a read may see.
struct Selection {
  /// Always given: with no project, nothing is seen.
  std::vector<ProjectId> projects;
  /// Only those that are live then. Without it, history too.
  std::optional<Instant> live_at;
  /// Without it, claims and passages.
  std::optional<belief::Form> form;
  /// Only claims of this kind.
  std::optional<log::Kind> kind;
  /// Only challenges, and what the guard has held and nobody has given a verdict on.
  bool held_only = false;
  /// Only those that have ceased to be live by then, or never were.
  std::optional<Instant> retired_by;
  /// A further condition, which no index serves: each memory is read to be tested. Counts leave it
  /// out, so that they stay cheap.
  std::function<bool(const belief::Memory&)> test;

  /// Whether the memory meets every condition, as a store would find.
  [[nodiscard]] bool admits(const belief::Memory& memory) const;
};

/// What `held_only` asks for.
[[nodiscard]] bool is_held(const belief::Memory& memory);

}  // namespace sayso::store
