#include <array>

#include "base/process.h"
#include "hosts/adapters.h"
#include "hosts/reading.h"
#include "hosts/rule_files.h"
#include "hosts/tools.h"
#include "text/word_list.h"

namespace sayso::hosts {
namespace {

// The tools are Bash, Read, Edit, MultiEdit, Write, NotebookEdit, WebFetch, WebSearch and
// those of MCP servers.
constexpr auto kEvents = std::to_array<KnownEvent>({
    {"SessionStart", Moment::start, kTakesContext},
    {"SubagentStart", Moment::subagent_start, kTakesContext},
    {"UserPromptSubmit", Moment::prompt, kTakesContext},
    {"PostToolUse", Moment::after_tool, kTakesContext},
    {"PostToolUseFailure", Moment::after_tool, kTakesContext},
    {"PostCompact", Moment::summary},
    {"Stop", Moment::stop},
    {"SessionEnd", Moment::stop},
    // Not worth wiring: its context reaches the model no sooner than that of PostToolUse.
    {"PreToolUse", Moment::before_tool, kTakesContext},
});

/// Other sources are wake-ups, schedules and the host itself.
constexpr text::WordList kTypedSources("user sdk");

ToolUse failed_run(std::string_view command, const Json& payload) {
  const std::string_view error = payload["error"].text();
  std::string_view output = error;
  const auto exit_code = number_after("Exit code ", take_line(output));
  if (!exit_code || payload["is_interrupt"].is_true()) return run_of(command, error);
  return run_of(command, output, is_failure(exit_code));
}

ToolUse run_in(const Json& payload) {
  const Json input = payload["tool_input"];
  if (payload["error"].exists()) return failed_run(input["command"].text(), payload);
  const Json response = payload["tool_response"];
  ToolUse run = run_of(input["command"].text(),
                       both_streams(response["stdout"].text(), response["stderr"].text()));
  const bool has_ended = response.exists() && !response["interrupted"].is_true() &&
                         !input["run_in_background"].is_true() &&
                         response["backgroundTaskId"].text().empty();
  if (has_ended) run.failed = false;
  return run;
}

std::string change_in(const Json& payload) {
  std::string change;
  for (const Json& hunk : payload["tool_response"]["structuredPatch"].items()) {
    for (const Json& line : hunk["lines"].items()) add_hunk_line(change, line.text());
  }
  if (!change.empty()) return change;
  const Json input = payload["tool_input"];
  return change_between(input["old_string"].text(), input["new_string"].text());
}

std::optional<ToolUse> tool_in(const Json& payload, const Path& folder) {
  const std::string_view name = payload["tool_name"].text();
  if (name == "Bash") return run_in(payload);
  if (payload["error"].exists()) return std::nullopt;
  const Json input = payload["tool_input"];
  const std::string_view file = input["file_path"].text();
  const Json response = payload["tool_response"];
  if (name == "WebFetch" || name == "WebSearch" || name.starts_with("mcp__")) {
    return fetch_of(folder, name, input, response);
  }
  if (name == "Read") return read_of(folder, file, std::string(response["file"]["content"].text()));
  if (name == "Write") return edit_of(folder, file);
  if (name == "Edit" || name == "MultiEdit") return edit_of(folder, file, change_in(payload));
  if (name == "NotebookEdit") return edit_of(folder, input["notebook_path"].text());
  return std::nullopt;
}

HostEvent parse(std::string_view bytes) {
  const Json payload = Json::parse(bytes);
  // Cursor runs Claude Code's hooks as well as its own, which alone speak for it.
  if (payload["cursor_version"].exists()) {
    return {.name = std::string(payload["hook_event_name"].text()), .folder = folder_at("")};
  }
  HostEvent event = common_event(payload, kClaudeCode.host, kEvents);
  // The payload's `cwd` follows the agent's `cd`, even into another repository.
  if (const auto project = environment("CLAUDE_PROJECT_DIR")) event.folder = folder_at(*project);
  if (event.transcript) event.transcript->folder = event.folder;

  if (event.moment == Moment::prompt) {
    set_prompt(event, payload["prompt"].text());
    const std::string_view source = payload["source"].text();
    if (!source.empty() && !kTypedSources.contains(source)) event.is_typed = false;
  } else if (event.moment == Moment::before_tool || event.moment == Moment::after_tool) {
    set_tool(event, tool_in(payload, event.working_folder));
  } else if (event.moment == Moment::summary) {
    event.text = transcripts::unwrap_summary(payload["compact_summary"].text());
  } else if (event.moment == Moment::stop) {
    event.text = payload["last_assistant_message"].text();
  }
  return event;
}

bool is_for_all_files(std::string_view front_matter) {
  return front_matter.find("\npaths:") == std::string_view::npos;
}

std::vector<Path> rule_files(const Path& folder) {
  const Path settings = host_folder("CLAUDE_CONFIG_DIR", ".claude");
  const std::vector<Path> folders = up_to_root(folder);
  std::vector<Path> files;
  for (const char* name : {"CLAUDE.md", "CLAUDE.local.md", ".claude/CLAUDE.md"}) {
    add_each(files, folders, name);
  }
  std::erase(files, settings / "CLAUDE.md");
  if (files.empty()) add_each(files, folders, "AGENTS.md");

  files.push_back(settings / "CLAUDE.md");
  add_rules_in(files, settings / "rules", is_for_all_files);
  for (const Path& above : folders) {
    if (above / ".claude" != settings)
      add_rules_in(files, above / ".claude/rules", is_for_all_files);
  }
  add_imports(files);
  return files;
}

}  // namespace

constexpr Adapter kClaudeCode{.host = "claude",
                              .parse = parse,
                              .reply = common_reply,
                              .rule_files = rule_files,
                              .probe = common_probe};

}  // namespace sayso::hosts
