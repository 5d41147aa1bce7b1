// How a folded memory is kept in a projection. Changing it needs a new projection version.
#pragma once

#include <string>
#include <string_view>

#include "belief/memory.h"

namespace sayso::store {

[[nodiscard]] std::string encode_memory(const belief::Memory& memory);
/// Throws Failure::damaged.
[[nodiscard]] belief::Memory decode_memory(std::string_view bytes);

}  // namespace sayso::store
