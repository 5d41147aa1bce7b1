#include <fmt/core.h>

#include <array>

#include "hosts/adapters.h"
#include "hosts/rule_files.h"
#include "hosts/tools.h"

namespace sayso::hosts {
namespace {

// The tools are Shell, Read and Write. The hooks before a tool are left alone, as they must rule on
// its permission.
constexpr auto kEvents = std::to_array<KnownEvent>({
    {"sessionStart", Moment::start, kTakesContext},
    {"beforeSubmitPrompt", Moment::prompt, kTakesContext},
    {"postToolUse", Moment::after_tool, kTakesContext},
    {"postToolUseFailure", Moment::after_tool, kTakesContext},
    {"afterFileEdit", Moment::after_tool},  // It alone tells what an edit changed.
    {.name = "preCompact", .moment = Moment::other, .loses_context = true},
    {"afterAgentResponse", Moment::stop},
    {"sessionEnd", Moment::stop},
});

ToolUse finished_run(std::string_view command, const Json& payload) {
  const Json result = Json::parse(payload["tool_output"].text());
  const auto exit_code = result["exitCode"].integer();
  if (!exit_code) return run_of(command, payload["tool_output"].text());
  const Json output = result["stdout"].exists() ? result["stdout"] : result["output"];
  return run_of(command, both_streams(output.text(), result["stderr"].text()),
                is_failure(exit_code));
}

ToolUse failed_run(std::string_view command, const Json& payload) {
  ToolUse run = run_of(command, payload["error_message"].text());
  const std::string_view type = payload["failure_type"].text();
  if (type != "timeout" && type != "permission_denied" && !payload["is_interrupt"].is_true()) {
    run.failed = true;
  }
  return run;
}

ToolUse edit_in(const Json& payload, const Path& folder) {
  std::string change;
  for (const Json& edit : payload["edits"].items()) {
    change += change_between(edit["old_string"].text(), edit["new_string"].text());
  }
  return edit_of(folder, payload["file_path"].text(), change);
}

std::optional<ToolUse> tool_in(const Json& payload, const HostEvent& event) {
  if (event.name == "afterFileEdit") return edit_in(payload, event.folder);
  const bool has_failed = event.name == "postToolUseFailure";
  const std::string_view name = payload["tool_name"].text();
  const Json input = payload["tool_input"];
  if (name == "Shell") {
    const std::string_view command = input["command"].text();
    return has_failed ? failed_run(command, payload) : finished_run(command, payload);
  }
  if (has_failed) return std::nullopt;
  const Json file = input["file_path"].exists() ? input["file_path"] : input["path"];
  if (name == "Read") {
    const Json result = Json::parse(payload["tool_output"].text());
    return read_of(event.folder, file.text(),
                   (result.exists() ? result : payload["tool_output"]).all_text());
  }
  if (name == "Write") return edit_of(event.folder, file.text());
  return std::nullopt;
}

HostEvent parse(std::string_view bytes) {
  const Json payload = Json::parse(bytes);
  HostEvent event = event_named(payload["hook_event_name"].text(), kEvents);
  event.session = payload["conversation_id"].text();
  if (!set_workspace(event, payload["workspace_roots"])) return event;
  event.working_folder = path_from(event.folder, payload["cwd"].text());

  if (event.moment == Moment::prompt) {
    set_prompt(event, payload["prompt"].text());
  } else if (event.moment == Moment::after_tool) {
    set_tool(event, tool_in(payload, event));
  } else if (event.moment == Moment::stop) {
    event.text = payload["text"].text();
  }
  return event;
}

/// Cursor shows a hook's message only when the hook blocks, so a notice is dropped.
std::string reply(const HostEvent& event, const Answer& answer) {
  if (!event.takes_context || answer.context.empty()) return "";
  return fmt::format(R"({{{}"additional_context":{}}})",
                     event.moment == Moment::prompt ? R"("continue":true,)" : "",
                     json_string(answer.context)) +
         '\n';
}

bool always_applies(std::string_view front_matter) {
  return front_matter.find("\nalwaysapply:true\n") != std::string_view::npos;
}

std::vector<Path> rule_files(const Path& folder) {
  std::vector<Path> files = {folder / "AGENTS.md", folder / "CLAUDE.md", folder / ".cursorrules"};
  add_rules_in(files, folder / ".cursor/rules", always_applies);
  return files;
}

std::string probe(const Path& folder) {
  return fmt::format(
      R"({{"hook_event_name":"sessionStart","conversation_id":"{}","workspace_roots":[{}]}})",
      kProbeSession, json_string(folder.native()));
}

}  // namespace

constexpr Adapter kCursor{
    .host = "cursor", .parse = parse, .reply = reply, .rule_files = rule_files, .probe = probe};

}  // namespace sayso::hosts
