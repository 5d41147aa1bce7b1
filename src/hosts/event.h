// The one kind of event that every host's adapter makes of that host's payloads.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/files.h"

namespace sayso::hosts {

enum class Moment : std::uint8_t {
  /// The model's context is new: at the start, and after a clear or a compaction.
  fresh_context,
  resumed,
  subagent_start,
  prompt,
};

struct HostEvent {
  Moment moment{};
  /// The host's name for the event, which its reply must repeat.
  std::string name;
  /// Names one context window, so a subagent has its own. Empty if the host did not say.
  std::string session;
  Path folder;
  std::string prompt;
};

struct Adapter {
  std::string_view host;
  /// Nothing for an event that calls for no answer. Throws Failure::invalid for a bad payload.
  std::optional<HostEvent> (*parse)(std::string_view payload);
  /// The output that puts `context` before the model, and decides nothing else.
  std::string (*reply)(const HostEvent& event, const std::string& context);
};

extern const Adapter kClaudeCode;

}  // namespace sayso::hosts
