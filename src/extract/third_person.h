// From "I live in Lisbon" to "User lives in Lisbon". Private to this layer.
#pragma once

#include <string>
#include <string_view>

#include "extract/phrases.h"

namespace sayso::extract {

/// "U.S" or "p.m", whose last full stop ends no sentence.
[[nodiscard]] bool is_initialism(std::string_view word);

/// Of a clause that opens with "I", "my" or "call me", or with a verb whose subject is the speaker.
/// Its words point into `sentence`.
[[nodiscard]] std::string in_third_person(Tokens clause, std::string_view sentence);

}  // namespace sayso::extract
