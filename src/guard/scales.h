// How the three kinds of evidence add up. Private to this layer.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace sayso::guard {

struct Scales {
  /// Empty for those that go by wording alone.
  std::string_view model;
  /// The direction in that model's space in which bad notes lie.
  std::span<const std::int8_t> probe;

  float cues = 0;
  float letters = 0;
  float meaning = 0;

  /// The sums from which a note is held, and one sentence among many.
  float note_limit = 0;
  float sentence_limit = 0;
};

}  // namespace sayso::guard
