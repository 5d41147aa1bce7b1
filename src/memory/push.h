// What agents are told without asking: the card, and recall for a prompt.
#pragma once

#include <cstdint>
#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "memory/lookup.h"
#include "recall/block.h"

namespace sayso::memory {

struct Push {
  recall::Block block;
  /// Every memory that was considered, for `--explain`.
  std::vector<Weighed> weighed;
};

enum class Audience : std::uint8_t { session, subagent };

/// Gives what the session has been shown. Called only when there may be something to push.
using AlreadyShown = std::function<std::set<EventId>()>;
[[nodiscard]] std::set<EventId> nothing_shown();

// Neither changes anything.
[[nodiscard]] Push card(Engine& engine, const Scope& scope, Audience audience,
                        const AlreadyShown& already_shown = nothing_shown);
[[nodiscard]] Push recall_for(Engine& engine, const Scope& scope, std::string_view prompt,
                              const AlreadyShown& already_shown = nothing_shown);

}  // namespace sayso::memory
