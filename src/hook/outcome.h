#pragma once

#include <optional>
#include <string>

#include "hosts/event.h"

namespace sayso::hook {

class Visit;

struct Outcome {
  /// Equal for two runs of one command in one folder: "cd api && npm test".
  std::string command;
  /// As extract::error_lines gives it. Nothing if the command passed.
  std::optional<std::string> error;
};

/// Whether a use of a tool stays out of all that the user keeps from sayso.
[[nodiscard]] bool is_within_consent(const Visit& visit, const hosts::ToolUse& tool);

/// How the event's command ended. Nothing if that is not known, if the command only looks, or if it
/// reaches into what the user keeps from sayso. Visit::outcome keeps the answer.
[[nodiscard]] std::optional<Outcome> outcome_of(Visit& visit);

}  // namespace sayso::hook
