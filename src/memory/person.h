#pragma once

#include "memory/engine.h"

namespace sayso::memory {

/// Whether the actor is this store's person, or was before a restore or `join --as-me`.
[[nodiscard]] inline bool is_mine(Engine& engine, const ActorId& actor) {
  const auto me = engine.actor();
  return me && engine.registry().same_person(*me, actor);
}

}  // namespace sayso::memory
