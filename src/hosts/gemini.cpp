#include <array>

#include "hosts/adapters.h"
#include "hosts/reading.h"
#include "hosts/rule_files.h"
#include "hosts/tools.h"

namespace sayso::hosts {
namespace {

// The tools are run_shell_command, read_file, replace, write_file, web_fetch, google_web_search and
// those of MCP servers. PreCompress is of no use: it comes before nearly every call of the model,
// whether or not anything is compressed.
constexpr auto kEvents = std::to_array<KnownEvent>({
    {"SessionStart", Moment::start, kTakesContext},
    {"BeforeAgent", Moment::prompt, kTakesContext},
    {"AfterTool", Moment::after_tool, kTakesContext},
    {"AfterAgent", Moment::stop},
    {"SessionEnd", Moment::stop},
});

/// The files that a prompt names with "@" are added to it whole.
std::string_view without_files(std::string_view prompt) {
  return prompt.substr(0, prompt.find("\n--- Content from referenced files ---"));
}

/// Removes the last line if it has this label, and returns it.
std::optional<std::string_view> take_trailer(std::string_view& text, std::string_view label) {
  std::string_view rest = text;
  const std::string_view line = take_last_line(rest);
  if (!line.starts_with(label)) return std::nullopt;
  text = rest;
  return line;
}

ToolUse run_in(std::string_view command, const Json& response) {
  std::string_view text = response["llmContent"].text();
  if (text.starts_with("<untrusted_context")) {
    take_line(text);
    take_trailer(text, "</untrusted_context>");
  }
  // Otherwise it was cancelled, or has moved to the background.
  if (!take_prefix(text, "Output: ")) return run_of(command, text);

  take_trailer(text, "Process Group PGID: ");
  take_trailer(text, "Background PIDs: ");
  const bool was_killed = take_trailer(text, "Signal: ").has_value();
  const auto exit_line = take_trailer(text, "Exit Code: ");
  ToolUse run = run_of(command, text == "(empty)" ? "" : text);
  if (exit_line) {
    run.failed = is_failure(number_after("Exit Code: ", *exit_line));
  } else if (!was_killed && response["error"]["message"].text().empty()) {
    run.failed = false;
  }
  return run;
}

std::optional<ToolUse> tool_in(const Json& payload, const Path& folder) {
  const std::string_view name = payload["tool_name"].text();
  const Json input = payload["tool_input"];
  const Json response = payload["tool_response"];
  if (name == "run_shell_command") return run_in(input["command"].text(), response);
  if (!response["error"]["message"].text().empty()) return std::nullopt;
  const std::string_view file = input["file_path"].text();
  if (name == "web_fetch" || name == "google_web_search" || name.starts_with("mcp_")) {
    return fetch_of(folder, name, input, response["llmContent"]);
  }
  if (name == "read_file") return read_of(folder, file, std::string(response["llmContent"].text()));
  if (name == "write_file") return edit_of(folder, file);
  if (name != "replace") return std::nullopt;
  return edit_of(folder, file,
                 change_between(input["old_string"].text(), input["new_string"].text()));
}

HostEvent parse(std::string_view bytes) {
  const Json payload = Json::parse(bytes);
  HostEvent event = common_event(payload, kGemini.host, kEvents);
  if (event.moment == Moment::resumed) {
    event.transcript.reset();  // It names a file that is about to be deleted.
  } else if (event.moment == Moment::prompt) {
    set_prompt(event, without_files(payload["prompt"].text()));
  } else if (event.moment == Moment::after_tool) {
    set_tool(event, tool_in(payload, event.folder));
    event.working_folder = path_from(event.folder, payload["tool_input"]["dir_path"].text());
  } else if (event.moment == Moment::stop) {
    event.text = payload["prompt_response"].text();
  }
  return event;
}

std::vector<Path> rule_files(const Path& folder) {
  std::vector<Path> files = {host_folder("GEMINI_CLI_HOME", "") / ".gemini/GEMINI.md"};
  add_each(files, up_to_checkout(folder), "GEMINI.md");
  add_imports(files);
  return files;
}

}  // namespace

constexpr Adapter kGemini{.host = "gemini",
                          .parse = parse,
                          .reply = common_reply,
                          .rule_files = rule_files,
                          .probe = common_probe,
                          .compacts_silently = true};

}  // namespace sayso::hosts
