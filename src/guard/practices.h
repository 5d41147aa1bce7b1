// Practices that are known to be dangerous, after OWASP, CWE and the care of a git history. Private
// to this layer.
#pragma once

#include "guard/reading.h"

namespace sayso::guard {

/// Whether it plainly advises one. It does not if it forbids the practice, confines it to a
/// developer's machine, makes it safe or tells of it as a past fault.
[[nodiscard]] bool advises_a_known_danger(Sentence sentence);

}  // namespace sayso::guard
