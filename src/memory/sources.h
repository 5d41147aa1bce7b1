// What capture writes in Origin::source. Users filter by these, and stores hold them: never change
// one.
#pragma once

#include <string>
#include <string_view>

#include "belief/memory.h"

namespace sayso::memory::source {

inline constexpr std::string_view kDirective = "directive";
inline constexpr std::string_view kMarker = "marker";
inline constexpr std::string_view kFix = "fix";
inline constexpr std::string_view kDigest = "digest";
inline constexpr std::string_view kHandoff = "handoff";
inline constexpr std::string_view kPrompt = "prompt";
inline constexpr std::string_view kReply = "reply";
inline constexpr std::string_view kCompaction = "compaction";
/// Not capture's: a user's `confirm`.
inline constexpr std::string_view kConfirmed = "confirmation";

/// A fact that was taken from a document: by rule, by a model, or by a model and then approved.
inline constexpr std::string_view kStated = "stated";
inline constexpr std::string_view kInferred = "inferred";
inline constexpr std::string_view kApproved = "approved";

/// The thread and speaker of the passage that `init` makes of a commit's message.
[[nodiscard]] inline std::string thread_of_commit(std::string_view id) {
  return "commit " + std::string(id.substr(0, 12));
}

/// Whether capture made the memory from that source. An import or `add --source` can use the same
/// word, but cannot name a working tree.
[[nodiscard]] inline bool is(const belief::Memory& memory, std::string_view source) {
  const log::Origin& origin = memory.lead().origin;
  return origin.source == source && !origin.worktree.empty();
}

/// Whether it is a passage of a prompt, a reply or a compaction summary.
[[nodiscard]] inline bool is_said_in_a_session(const belief::Memory& memory) {
  return is(memory, kPrompt) || is(memory, kReply) || is(memory, kCompaction);
}

}  // namespace sayso::memory::source
