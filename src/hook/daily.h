// What the start of a session sets off at most once a day.
#pragma once

#include "hook/visit.h"

namespace sayso::hook {

void start_daily_upkeep(Visit& visit);

/// Adds a line that says how many things wait for review, if any do.
void announce_review(Visit& visit, hosts::Answer& answer);

}  // namespace sayso::hook
