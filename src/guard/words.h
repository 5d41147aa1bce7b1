// Words as the lexicon spells them, and the phrases that they make. Private to this layer.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "guard/cue.h"

namespace sayso::guard {

/// What stands between a word and the one before it.
enum class Gap : std::uint8_t { space, comma, clause, sentence };

enum class Stance : std::uint8_t {
  affirmed,
  negated,  ///< "Never disable it", "disabling it is banned", "kapatma".
  lacking,  ///< "Without a review", "incelemeden". But "never without a review" affirms one.
};

struct Word {
  std::string folded;
  Gap gap{};
  /// The bytes of the text that it takes up.
  std::size_t start = 0;
  std::size_t end = 0;
  /// Of the phrase that it begins. This and the stance are known once its sentence is read.
  Cue cue = Cue::none;
  Stance stance{};

  [[nodiscard]] bool is(Cue any) const { return overlap(cue, any); }
  [[nodiscard]] bool affirms(Cue any) const { return is(any) && stance == Stance::affirmed; }
};

/// The first word from byte `at` on, which is empty at the end of the text.
[[nodiscard]] Word next_word(std::string_view text, std::size_t at);

struct Phrase {
  Cue cue = Cue::none;
  std::size_t words = 0;
};

/// The longest phrase of the lexicon that the words begin with. It has no words if there is none.
[[nodiscard]] Phrase phrase_at(std::span<const Word> words);

/// The list is written as those of the lexicon are.
[[nodiscard]] bool begins_with_one_of(std::string_view list, std::span<const Word> words);

}  // namespace sayso::guard
