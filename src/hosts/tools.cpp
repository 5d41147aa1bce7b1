#include "hosts/tools.h"

#include <algorithm>
#include <csignal>
#include <span>
#include <utility>

#include "hosts/adapters.h"
#include "hosts/reading.h"

namespace sayso::hosts {
namespace {

void add_file(ToolUse& use, const Path& folder, std::string_view file) {
  if (!file.empty()) use.files.push_back(path_from(folder, file));
}

void add_lines(std::string& change, char sign, std::span<const std::string_view> lines) {
  for (const std::string_view line : lines) change.append(1, sign).append(line).append(1, '\n');
}

}  // namespace

ToolUse read_of(const Path& folder, std::string_view file, std::string content) {
  ToolUse use{.type = ToolUse::Type::read, .output = std::move(content)};
  add_file(use, folder, file);
  return use;
}

std::optional<ToolUse> fetch_of(const Path& folder, std::string_view tool, const Json& input,
                                const Json& result) {
  if (tool.find("sayso_") != std::string_view::npos) return std::nullopt;
  ToolUse use{.type = ToolUse::Type::fetch, .output = result.all_text()};
  for (const char* field : {"path", "file_path"}) add_file(use, folder, input[field].text());
  for (const Json& path : input["paths"].items()) add_file(use, folder, path.text());
  return use;
}

ToolUse edit_of(const Path& folder, std::string_view file, std::string change) {
  ToolUse use{.type = ToolUse::Type::edit, .change = std::move(change)};
  add_file(use, folder, file);
  return use;
}

ToolUse patch_of(const Path& folder, std::string_view patch) {
  ToolUse use{.type = ToolUse::Type::edit};
  bool is_update = false;
  for (std::string_view line : lines_of(patch)) {
    if (take_prefix(line, "*** Update File: ") || take_prefix(line, "*** Move to: ")) {
      is_update = true;
      add_file(use, folder, line);
    } else if (take_prefix(line, "*** Add File: ") || take_prefix(line, "*** Delete File: ")) {
      is_update = false;
      add_file(use, folder, line);
    } else if (is_update) {
      add_hunk_line(use.change, line);
    }
  }
  return use;
}

ToolUse run_of(std::string_view command, std::string_view output, std::optional<bool> failed) {
  return {.type = ToolUse::Type::command,
          .command = std::string(command),
          .output = std::string(output),
          .failed = failed};
}

std::string change_between(std::string_view before, std::string_view after) {
  std::vector<std::string_view> removed = lines_of(before);
  std::vector<std::string_view> added = lines_of(after);
  while (!removed.empty() && !added.empty() && removed.back() == added.back()) {
    removed.pop_back();
    added.pop_back();
  }
  const auto [first_removed, first_added] = std::ranges::mismatch(removed, added);
  std::string change;
  add_lines(change, '-', {first_removed, removed.end()});
  add_lines(change, '+', {first_added, added.end()});
  return change;
}

void add_hunk_line(std::string& change, std::string_view line) {
  if (line.starts_with('-') || line.starts_with('+')) change.append(line).append(1, '\n');
}

std::optional<bool> is_failure(std::optional<std::int64_t> exit_code) {
  constexpr int kBySignal = 128;
  if (!exit_code || *exit_code < 0) return std::nullopt;
  if (*exit_code == kBySignal + SIGINT || *exit_code == kBySignal + SIGTERM) return std::nullopt;
  return *exit_code != 0;
}

std::string both_streams(std::string_view output, std::string_view errors) {
  std::string both(output);
  if (!both.empty() && !errors.empty() && !both.ends_with('\n')) both += '\n';
  return both.append(errors);
}

}  // namespace sayso::hosts
