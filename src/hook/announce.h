// Lines for the user at the start of a session. None has any stored text.
#pragma once

#include <string_view>

#include "hook/visit.h"

namespace sayso::hook {

/// Adds the line for the user where the host can show it, and otherwise for the model to pass on,
/// in a block with the topic's name. Returns false if there is no room for that.
bool announce(const Visit& visit, std::string_view topic, std::string_view line,
              hosts::Answer& answer);

/// Says so if the checkout's team file is new or has changed.
void announce_team_file(Visit& visit, hosts::Answer& answer);

}  // namespace sayso::hook
