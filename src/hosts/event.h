// The one kind of event that every host's adapter makes of that host's payloads.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.h"
#include "transcripts/transcript.h"

namespace sayso::hosts {

enum class Moment : std::uint8_t {
  other,  ///< Nothing to do but to give the answer that the host may insist on.
  start,  ///< Of a session, or after a clear.
  resumed,
  compacted,  ///< The session goes on, with a summary in place of its context.
  subagent_start,
  prompt,
  before_tool,
  after_tool,
  summary,  ///< A compaction has made one. This alone does not mean that the context is lost.
  stop,     ///< Of a turn of the main agent, or of the session.
};

struct ToolUse {
  enum class Type : std::uint8_t {
    read,
    edit,
    command,
    fetch,  ///< From the web, or from an MCP server other than sayso's.
  };

  Type type{};
  /// Absolute.
  std::vector<Path> files;
  /// What an edit changed, as lines that start with "-" and "+". Empty for a file written whole.
  std::string change;
  std::string command;
  /// What the model was given, unless it is an edit. A command's is without the host's wrapping.
  std::string output;
  /// Nothing if the host does not tell, or the command was interrupted or is still running.
  std::optional<bool> failed;
};

struct HostEvent {
  Moment moment{};
  /// The host's name for the event.
  std::string name;
  /// Empty if the host did not say.
  std::string session;
  /// Set inside a subagent, whose context is its own and whose prompts no person typed.
  std::string subagent;
  /// Where the session was started, and where its commands now run.
  Path folder;
  Path working_folder;

  /// The prompt, the last reply or the unwrapped summary, as far as the payload has it.
  std::string text;
  /// A person typed the prompt.
  bool is_typed = false;
  std::optional<ToolUse> tool;
  std::optional<transcripts::Transcript> transcript;

  /// Whether an answer to this event can put text before the model.
  bool takes_context = false;
  /// The context is lost, or about to be, and no `compacted` event is sure to follow.
  bool loses_context = false;
  /// The host has no event for the start of a session, and this prompt may be a session's first.
  bool may_start = false;
};

struct Answer {
  /// For the model.
  std::string context;
  /// One line for the user, where the host can show one.
  std::string notice;
};

struct Adapter {
  std::string_view host;
  /// Throws Failure::invalid for a bad payload.
  HostEvent (*parse)(std::string_view payload);
  /// The output that delivers the answer and decides nothing else. Often empty for an empty one.
  std::string (*reply)(const HostEvent& event, const Answer& answer);
  /// The files of rules that the host loads by itself in that folder. They need not exist.
  std::vector<Path> (*rule_files)(const Path& folder);
  /// A payload from kProbeSession in that folder, for an event that takes context.
  std::string (*probe)(const Path& folder);
  /// Only its transcript shows that it has compacted.
  bool compacts_silently = false;
};

/// For this session a hook opens the store, changes nothing, and answers with kProbeAnswer.
inline constexpr std::string_view kProbeSession = "sayso-probe";
inline constexpr std::string_view kProbeAnswer = "sayso is listening";

[[nodiscard]] std::span<const Adapter* const> adapters();
/// Throws Failure::usage for a name that no host has.
[[nodiscard]] const Adapter& adapter_for(std::string_view host);

}  // namespace sayso::hosts
