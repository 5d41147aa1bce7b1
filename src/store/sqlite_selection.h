#pragma once

#include <string>

#include "store/selection.h"

namespace sayso::store {

/// A condition on the table `memories`. It holds only numbers and hexadecimal ids.
[[nodiscard]] std::string where(const Selection& selection);

}  // namespace sayso::store
