// The team file on disk. Anyone who can commit decides what is at its path.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "base/files.h"

namespace sayso::team {

/// At the top of the checkout, so that no folder on the way can be a link, or sayso's own.
inline constexpr std::string_view kFileName = "SAYSO.md";
inline constexpr std::size_t kMostBytes = 1024 * 1024;
inline constexpr std::size_t kMostClaims = 5000;

/// That of the checkout which the folder is in.
[[nodiscard]] Path file_for(const Path& folder);

/// Whether anything is at the path, be it a link to nowhere.
[[nodiscard]] bool is_taken(const Path& file);

/// Nothing if there is none. It never waits, and throws Failure::invalid for a link, for anything
/// else that is no plain file, and for a file past kMostBytes.
[[nodiscard]] std::optional<std::string> read_team_file(const Path& file);

/// Whole or not at all.
void write_team_file(const Path& file, std::string_view bytes);

}  // namespace sayso::team
