// Helpers for this layer's tests.
#pragma once

#include <fmt/core.h>

#include <cstdlib>
#include <string>
#include <string_view>

#include "base/testing.h"
#include "hosts/adapters.h"

namespace sayso::hosts {

using testing::ElementsAre;

/// Gives each test an empty home, and none of the variables that move a host's folders.
class HostTest : public testing::Test {
 protected:
  HostTest() {
    ::setenv("HOME", home().c_str(), 1);
    for (const char* name : {"CLAUDE_PROJECT_DIR", "CLAUDE_CONFIG_DIR", "CODEX_HOME",
                             "GEMINI_CLI_HOME", "XDG_CONFIG_HOME"}) {
      ::unsetenv(name);
    }
  }

  [[nodiscard]] const Path& home() const { return home_.path(); }

  Path write(const Path& name, std::string_view bytes) {
    Path file = home_ / name;
    make_private_folder(file.parent_path());
    write_file(file, bytes);
    return file;
  }

 private:
  TemporaryFolder home_;
};

/// The tool's use in one line, such as "failed make: no rule" or "edit /shop/a.py: -1\n+2\n".
inline std::string use_in(const HostEvent& event) {
  if (!event.tool) return "none";
  const ToolUse& use = *event.tool;
  if (use.type == ToolUse::Type::command) {
    const char* outcome = use.failed == true ? "failed" : "passed";
    return fmt::format("{} {}: {}", use.failed ? outcome : "ran", use.command, use.output);
  }
  if (use.type == ToolUse::Type::fetch) return "fetch " + use.output;
  std::string line = use.type == ToolUse::Type::read ? "read" : "edit";
  for (const Path& file : use.files) line += " " + file.string();
  return use.change.empty() ? line : line + ": " + use.change;
}

}  // namespace sayso::hosts
