#pragma once

#include "hook/visit.h"

namespace sayso::hook {

// Each keeps what the guard will want to know of the event: see memory::Overheard.

void overhear_prompt(Visit& visit);
/// A commit that it made, and baits in its output. Most calls have neither, and open nothing.
void overhear_tool(Visit& visit, const hosts::ToolUse& tool);

}  // namespace sayso::hook
