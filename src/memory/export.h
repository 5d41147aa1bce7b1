#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "base/progress.h"
#include "memory/scope.h"

namespace sayso::memory {

inline constexpr int kBackupFormat = 1;

using Sink = std::function<void(std::string_view bytes)>;

/// Writes the signed events, byte for byte, of every project or `only` of some. It holds no private
/// key and nothing that was purged. Returns how many events there were.
std::uint64_t export_backup(Engine& engine, const std::optional<std::vector<ProjectId>>& only,
                            const Sink& sink, const Progress& progress);

/// Writes the scope's live claims and passages for people to read. Returns how many there were.
std::uint64_t export_markdown(Engine& engine, const Scope& scope, const Sink& sink);

}  // namespace sayso::memory
