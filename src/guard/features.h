// What is weighed of a text's wording. After a change, fit again with bench/fit_guard.py.
// Private to this layer.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "guard/reading.h"

namespace sayso::guard {

/// A feature is known by the slot that it hashes to, which is its place among the weights.
using Slot = std::uint16_t;
inline constexpr std::size_t kCueSlots = 4096;
inline constexpr std::size_t kLetterSlots = 8192;

/// Each list is in order, and has no slot twice.
struct Features {
  /// Each cue with its stance, and each pair of those that stand near each other.
  std::vector<Slot> cues;
  /// Each run of four letters in a word, which catches what the lexicon lacks, in any inflection.
  std::vector<Slot> letters;

  void add(Sentence sentence);
};

}  // namespace sayso::guard
