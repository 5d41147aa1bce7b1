// The half of a hook that pushes.
#pragma once

#include "hook/visit.h"

namespace sayso::hook {

/// Adds what the model and the user should be told now, which is mostly nothing.
void speak(Visit& visit, hosts::Answer& answer);

}  // namespace sayso::hook
