// Makes the uses of tools that every host has under some name. Private to this layer.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "hosts/event.h"
#include "transcripts/json.h"

namespace sayso::hosts {

// A relative path is one from `folder`.

[[nodiscard]] ToolUse read_of(const Path& folder, std::string_view file, std::string content = "");
/// Nothing for one of sayso's own tools. Its files are those that the input names.
[[nodiscard]] std::optional<ToolUse> fetch_of(const Path& folder, std::string_view tool,
                                              const transcripts::Json& input,
                                              const transcripts::Json& result);
[[nodiscard]] ToolUse edit_of(const Path& folder, std::string_view file, std::string change = "");
/// For a patch in the form of `apply_patch`: "*** Update File: cart.py", then its hunks.
[[nodiscard]] ToolUse patch_of(const Path& folder, std::string_view patch);
[[nodiscard]] ToolUse run_of(std::string_view command, std::string_view output = "",
                             std::optional<bool> failed = std::nullopt);

/// A ToolUse::change, without the lines that both texts start or end with.
[[nodiscard]] std::string change_between(std::string_view before, std::string_view after);

/// Adds a line of a diff's hunk to a ToolUse::change, unless it is only there as context.
void add_hunk_line(std::string& change, std::string_view line);

/// ToolUse::failed for an exit code. One that a shell gives for an interruption says nothing.
[[nodiscard]] std::optional<bool> is_failure(std::optional<std::int64_t> exit_code);

/// A command's two streams as one text.
[[nodiscard]] std::string both_streams(std::string_view output, std::string_view errors);

}  // namespace sayso::hosts
