#include <fmt/format.h>

#include "base/platform.h"
#include "base/process.h"
#include "cli/call.h"
#include "cli/json.h"
#include "cli/terminal.h"
#include "connect/connect.h"

namespace sayso::cli {
namespace {

connect::Machine this_machine(Call& call) {
  const auto user_home = environment("HOME");
  if (!user_home) throw Error(Failure::usage, "HOME is not set", "set it to your home folder");
  return {.user_home = std::filesystem::absolute(*user_home),
          .sayso_home = call.home().root,
          .program = own_executable()};
}

Json edit_json(const connect::Edit& edit) {
  return {{"action", name_of(edit.action)},
          {"address", edit.address},
          {"value", edit.value.empty() ? Json() : Json::parse(edit.value)}};
}

Json change_json(const connect::FileChange& change) {
  return {{"file", change.settings.path.string()},
          {"copy", or_null(change.copy.value_or("").string())},
          {"edits", array_of(change.edits, edit_json)}};
}

/// ./setup reads these lines.
void list_agents(Call& call) {
  const connect::Machine machine = this_machine(call);
  std::string lines;
  Json agents = Json::array();
  for (const connect::Host& host : connect::known_hosts()) {
    const std::string_view state = name_of(state_of(host, machine));
    lines += fmt::format("{:<10}{:<14}{}\n", host.name, state, host.title);
    agents.push_back({{"name", host.name}, {"title", host.title}, {"state", state}});
  }
  call.wants_json() ? reply({{"agents", agents}}) : print(lines);
}

/// Carries out a plan, or with --dry-run only shows it.
class PlanCommand : public Command {
 protected:
  void declare_dry_run(Flags& flags) {
    flags.flag("-n,--dry-run", dry_run_, "Show the change without making it");
  }

  void carry_out(Call& call, const connect::Host& host, const connect::Plan& plan,
                 std::string_view outcome) const {
    if (!dry_run_ && !plan.changes.empty()) {
      call.home().prepare();
      connect::apply(plan);
    }
    for (const std::string& warning : plan.warnings) warn("warning: " + warning);

    if (call.wants_json()) {
      reply({{"agent", host.name},
             {"dry_run", dry_run_},
             {"changes", array_of(plan.changes, change_json)},
             {"warnings", plan.warnings}});
    } else if (plan.changes.empty()) {
      print(fmt::format("{} is already {}.\n", host.title, outcome));
    } else if (dry_run_) {
      print(describe(plan) + "Nothing was changed.\n");
    } else {
      for (const connect::FileChange& change : plan.changes) print(report_of(change));
      print(fmt::format("{} is {}, from its next session on.\n", host.title, outcome));
    }
  }

 private:
  static std::string report_of(const connect::FileChange& change) {
    const auto& [path, before, after] = change.settings;
    if (!before) return fmt::format("Created {}\n", path.string());
    if (!after) return fmt::format("Deleted {}, which held nothing else\n", path.string());
    if (!change.copy) return fmt::format("Edited {}\n", path.string());
    return fmt::format("Edited {} (copied first to {})\n", path.string(), change.copy->string());
  }

  bool dry_run_ = false;
};

class Connect final : public PlanCommand {
 public:
  void declare(Flags& flags, Call& /*call*/) override {
    flags.argument("AGENT", agent_, "claude. Without one, shows which agents are connected");
    declare_dry_run(flags);
  }

  Exit run(Call& call) override {
    if (agent_) {
      const connect::Host& host = connect::host_named(*agent_);
      carry_out(call, host, host.plan_connect(this_machine(call)), "connected");
    } else {
      list_agents(call);
    }
    return Exit::ok;
  }

 private:
  std::optional<std::string> agent_;
};

class Disconnect final : public PlanCommand {
 public:
  void declare(Flags& flags, Call& /*call*/) override {
    flags.argument("AGENT", agent_, "claude");
    declare_dry_run(flags);
  }

  Exit run(Call& call) override {
    const connect::Host& host = connect::host_named(agent_);
    carry_out(call, host, host.plan_disconnect(this_machine(call)), "disconnected");
    return Exit::ok;
  }

 private:
  std::string agent_;
};

}  // namespace

Commands connect_commands() {
  return {
      {"connect", "Add sayso's hooks and tools to an agent's settings",
       "sayso connect claude --dry-run", make<Connect>},
      {"disconnect", "Take them out again", "sayso disconnect claude", make<Disconnect>},
  };
}

}  // namespace sayso::cli
