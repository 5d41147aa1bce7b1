// What can be said of two claims for certain. Private to this layer.
#pragma once

#include "relate/comparison.h"

namespace sayso::relate {

/// They have the same terms, in the same roles, affirmed and denied alike.
[[nodiscard]] bool say_the_same(const Comparison& pair);

/// Each has plain words of its own, but nothing shows that they say different things.
[[nodiscard]] bool could_say_the_same(const Comparison& pair);

/// They are alike but for a noun that says what a name stands for: "main", "the main branch".
[[nodiscard]] bool differ_in_a_classifier(const Comparison& pair);

/// They are alike but for a denial, a correction, a pair of opposites or one amount.
[[nodiscard]] bool contradict(const Comparison& pair);

/// The newer says all that the older does, and more.
[[nodiscard]] bool extends(const Comparison& pair);

}  // namespace sayso::relate
