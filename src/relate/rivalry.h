// Whether one claim could take another's place, where nothing is certain. Private to this layer.
#pragma once

#include "relate/comparison.h"

namespace sayso::relate {

/// Their wording shows that the newer leaves the older standing, however alike they are.
[[nodiscard]] bool hold_together(const Comparison& pair);

/// They have one frame, with another name, number or means in one slot.
[[nodiscard]] bool change_one_slot(const Comparison& pair);

/// They are alike but for names and numbers, as the rows of a table are.
[[nodiscard]] bool fill_one_form(const Comparison& pair);

}  // namespace sayso::relate
