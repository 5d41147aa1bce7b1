#include "connect/claude_code.h"

#include <array>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "connect/launch.h"
#include "connect/settings_file.h"

namespace sayso::connect::claude_code {
namespace {

namespace fs = std::filesystem;

// With no matcher, SessionStart fires for every source: startup, resume, clear and compact.
constexpr std::array kEvents{"SessionStart", "SubagentStart", "UserPromptSubmit"};

// The hook keeps a shorter deadline itself. Left alone, the host would wait up to ten minutes.
constexpr int kTimeoutSeconds = 5;

struct Files {
  Path folder;
  Path hooks;
  Path servers;
};

Files files_of(const Machine& machine) {
  const std::optional<Path> moved = machine.variable("CLAUDE_CONFIG_DIR");
  if (moved && moved->is_relative()) {
    throw Error(Failure::invalid, "CLAUDE_CONFIG_DIR is not an absolute path",
                "set it to one, as Claude Code asks");
  }
  const Path folder = moved.value_or(machine.user_home / ".claude");
  // Early releases used this name, and Claude Code still prefers such a file where there is one.
  const Path legacy = folder / ".config.json";
  return {
      .folder = folder,
      .hooks = folder / "settings.json",
      .servers = fs::exists(legacy) ? legacy : moved.value_or(machine.user_home) / ".claude.json"};
}

std::vector<JsonValue> children_of(const std::optional<JsonValue>& value) {
  return value ? value->children() : std::vector<JsonValue>{};
}

std::string command_of(const JsonValue& entry) {
  const std::optional<JsonValue> command = entry.member("command");
  return command ? command->string().value_or("") : "";
}

/// An event has a list of groups, and each group a list of hooks.
struct OurHook {
  Address group;
  Address hook;
  bool is_alone = false;
};

/// Our last hook for an event, in whichever group the user has put it.
std::optional<OurHook> find_hook(const SettingsFile& file, const std::string& event,
                                 const Machine& machine) {
  std::optional<OurHook> found;
  const std::vector<JsonValue> groups = children_of(file.find({"hooks", event}));
  for (std::size_t group = 0; group < groups.size(); ++group) {
    const std::vector<JsonValue> hooks = children_of(groups[group].member("hooks"));
    for (std::size_t hook = 0; hook < hooks.size(); ++hook) {
      if (!is_hook_command(command_of(hooks[hook]), machine, kClaudeCode.name)) continue;
      found = {.group = {"hooks", event, group},
               .hook = {"hooks", event, group, "hooks", hook},
               .is_alone = hooks.size() == 1};
    }
  }
  return found;
}

void add_hooks(SettingsFile& file, const Machine& machine) {
  const std::string command = hook_command(machine, kClaudeCode.name);
  for (const std::string event : kEvents) {
    if (std::optional<OurHook> ours = find_hook(file, event, machine)) {
      ours->hook.emplace_back("command");
      file.set(ours->hook, command);
    } else {
      const Json hook{{"type", "command"}, {"command", command}, {"timeout", kTimeoutSeconds}};
      file.append({"hooks", event}, {{"hooks", Json::array({hook})}});
    }
  }
}

void remove_hooks(SettingsFile& file, const Machine& machine) {
  for (const std::string event : kEvents) {
    while (const std::optional<OurHook> ours = find_hook(file, event, machine)) {
      file.erase(ours->is_alone ? ours->group : ours->hook);
    }
  }
}

bool is_our_server(const JsonValue& server, const Machine& machine) {
  const Path program = command_of(server);
  return program == machine.program || program.filename() == "sayso";
}

void add_server(SettingsFile& file, const Machine& machine) {
  const std::optional<JsonValue> server = file.find({"mcpServers", "sayso"});
  if (server && !is_our_server(*server, machine)) {
    throw Error(Failure::invalid, file.path().string() + " has another MCP server called sayso",
                "rename it, or run `claude mcp remove --scope user sayso`");
  }
  if (server) {
    file.set({"mcpServers", "sayso", "command"}, machine.program.string());
  } else {
    // Without alwaysLoad the model sees only the tools' names until it searches for them.
    file.set({"mcpServers", "sayso"}, {{"type", "stdio"},
                                       {"command", machine.program.string()},
                                       {"args", Json::array({"mcp"})},
                                       {"alwaysLoad", true}});
  }
  for (const auto& [name, value] : carried_variables(machine)) {
    const Address address{"mcpServers", "sayso", "env", name};
    if (value) {
      file.set(address, *value);
    } else {
      file.erase(address);
    }
  }
}

void remove_server(SettingsFile& file, const Machine& machine) {
  const std::optional<JsonValue> server = file.find({"mcpServers", "sayso"});
  if (server && is_our_server(*server, machine)) file.erase({"mcpServers", "sayso"});
}

}  // namespace

bool is_installed(const Machine& machine) {
  const Files files = files_of(machine);
  return fs::exists(files.folder) || fs::exists(files.servers) || is_on_path("claude", machine);
}

Plan plan_connect(const Machine& machine) {
  const Files files = files_of(machine);
  SettingsFile hooks(files.hooks, machine.sayso_home);
  SettingsFile servers(files.servers, machine.sayso_home);
  add_hooks(hooks, machine);
  add_server(servers, machine);

  Plan plan;
  hooks.plan_connect(plan);
  servers.plan_connect(plan);
  if (const auto disabled = hooks.find({"disableAllHooks"});
      disabled && disabled->text() == "true") {
    plan.warnings.push_back("disableAllHooks is on in " + files.hooks.string() +
                            ", so no memory will be pushed; turn it off");
  }
  return plan;
}

Plan plan_disconnect(const Machine& machine) {
  const Files files = files_of(machine);
  SettingsFile hooks(files.hooks, machine.sayso_home);
  SettingsFile servers(files.servers, machine.sayso_home);
  remove_hooks(hooks, machine);
  remove_server(servers, machine);

  Plan plan;
  hooks.plan_disconnect(plan);
  servers.plan_disconnect(plan);
  return plan;
}

}  // namespace sayso::connect::claude_code
