// What has had its time. Private to this layer.
#pragma once

#include <optional>
#include <vector>

#include "gc/wear.h"
#include "memory/writer.h"

namespace sayso::gc {

struct Expiry {
  /// Held, and not reviewed in time.
  std::vector<belief::Memory> lapsed;
  /// The same, and old enough to be erased.
  std::vector<belief::Memory> erasable;
  /// To-dos and digests to forget.
  std::vector<belief::Memory> outworn;
};

[[nodiscard]] Expiry find_expiry(memory::Engine& engine, const ProjectId& project,
                                 const Wear& wear);
/// For an expiry that was found under this writer's lock, so that no user has spoken since.
void expire(memory::Writer& writer, const Expiry& expiry);

/// The end of the pause in which nothing expires, if the clock has lately jumped.
[[nodiscard]] std::optional<Instant> pause_after_jump(memory::Engine& engine);
/// Keeps the time of this run, by which the next one tells a jump.
void note_clock(memory::Writer& writer);

}  // namespace sayso::gc
