// From "I live in Lisbon" to "User lives in Lisbon". Private to this layer.
#pragma once

#include <string>

#include "extract/phrases.h"

namespace sayso::extract {

/// Of a clause that opens with "I", "my" or "call me", or with a verb whose subject is the speaker.
[[nodiscard]] std::string in_third_person(Tokens clause);

}  // namespace sayso::extract
