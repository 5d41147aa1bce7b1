// From a text to the memory that someone means to forget. `forget` itself is in acts.h.
#pragma once

#include <string_view>
#include <vector>

#include "memory/scope.h"
#include "recall/entry.h"

namespace sayso::memory {

/// Whether it is meant as an id, if only as a mistaken one: "#" and anything, or just hex digits.
[[nodiscard]] bool is_id_shaped(std::string_view typed);

struct Matches {
  /// A few live memories, best first.
  std::vector<recall::Entry> candidates;
  /// The first is the one memory with just that text, or else the one claim with all of its words.
  /// Nearness in meaning never suffices, since a claim lies very near its opposite.
  bool is_clear = false;
};

[[nodiscard]] Matches find_matches(Engine& engine, const Scope& scope, std::string_view text);

}  // namespace sayso::memory
