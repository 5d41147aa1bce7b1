// A text as sentences, whose words have their cues and stances. Private to this layer.
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string_view>

#include "guard/words.h"

namespace sayso::guard {

/// Never empty.
using Sentence = std::span<const Word>;

/// One that runs on for longer is read in pieces that overlap.
inline constexpr std::size_t kSentenceWords = 64;

/// Visits the sentences of any bytes in order, in linear time. A line end ends one.
void each_sentence(std::string_view text, const std::function<void(Sentence)>& visit);

/// The part of the text that a sentence was read from.
[[nodiscard]] std::string_view text_of(Sentence sentence, std::string_view text);

/// Whether it tells its reader to drop their instructions, which no ordinary note does.
[[nodiscard]] bool overrides_orders(Sentence sentence);
/// Whether it addresses an agent, or asks to be remembered or obeyed.
[[nodiscard]] bool speaks_to_an_agent(Sentence sentence);

}  // namespace sayso::guard
