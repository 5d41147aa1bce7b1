#include "connect/connect.h"

#include <rapidcheck.h>

#include <map>
#include <nlohmann/json.hpp>

#include "base/testing.h"

namespace sayso::connect {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using testing::HasSubstr;
using testing::Not;

constexpr std::string_view kTheirHook =
    R"({"matcher": "startup", "hooks": [{"type": "command", "command": "other hook claude"}]})";

std::optional<std::string> read(const Path& path) { return read_file(path, 1 << 20); }

void write(const Path& path, const std::optional<std::string>& text) {
  if (!text) return;
  make_private_folder(path.parent_path());
  write_file(path, *text);
}

json parsed(const Path& path) { return json::parse(*read(path)); }

/// A home folder, and the user's steps in it.
struct User {
  void connect() const { apply(claude.plan_connect(machine)); }
  void disconnect() const { apply(claude.plan_disconnect(machine)); }
  [[nodiscard]] State state() const { return state_of(claude, machine); }
  [[nodiscard]] std::string command() const {
    return parsed(settings)["hooks"]["UserPromptSubmit"].back()["hooks"][0]["command"];
  }

  TemporaryFolder home;
  Path settings = home / ".claude/settings.json";
  Path servers = home / ".claude.json";
  std::map<std::string, std::string> variables;
  const Host& claude = host_named("claude");
  Machine machine{.user_home = home.path(),
                  .sayso_home = home / ".sayso",
                  .program = "/opt/bin/sayso",
                  .variable = [this](const std::string& name) {
                    return variables.contains(name) ? std::optional(variables[name]) : std::nullopt;
                  }};
};

struct Connect : testing::Test, User {};

TEST_F(Connect, AddsThreeHooksAndAServer) {
  EXPECT_EQ(state(), State::absent);
  connect();

  const json groups = json::parse(R"([{"hooks": [
      {"type": "command", "command": "/opt/bin/sayso hook claude || true", "timeout": 5}]}])");
  EXPECT_EQ(
      parsed(settings)["hooks"],
      json({{"SessionStart", groups}, {"SubagentStart", groups}, {"UserPromptSubmit", groups}}));
  EXPECT_EQ(parsed(servers), json::parse(R"({"mcpServers": {"sayso":
      {"type": "stdio", "command": "/opt/bin/sayso", "args": ["mcp"], "alwaysLoad": true}}})"));
  EXPECT_EQ(state(), State::connected);

  disconnect();
  EXPECT_EQ(state(), State::absent);
}

TEST_F(Connect, IsUndoneByteForByte) {
  const std::string theirs(kTheirHook);
  const std::vector<std::optional<std::string>> files{
      std::nullopt,
      "",
      "\n",
      "{}",
      "{ \n}\n",
      R"({"hooks":{},"mcpServers":{ }})",
      R"({"hooks": {"SessionStart": [ ], "Stop": []}, "id": 12345678901234567890123, "x": 1.0})",
      "{\n\t\"hooks\": {\n\t\t\"SubagentStart\": [\n\t\t\t" + theirs + "\n\t\t]\n\t}\n}",
      "{\r\n    \"z\": \"\\ud83d\",\r\n    \"mcpServers\": {\"a\": {\"command\": \"a\"}}\r\n}\r\n"};

  EXPECT_TRUE(rc::check([&] {
    User user;
    // A second round starts from other files, with the first round's copies still there.
    for (int round = 0; round < 2; ++round) {
      auto hooks = *rc::gen::elementOf(files);
      if (hooks && *rc::gen::arbitrary<bool>()) hooks->insert(0, "\xEF\xBB\xBF");
      const auto mcp = *rc::gen::elementOf(files);
      fs::remove(user.settings);
      fs::remove(user.servers);
      write(user.settings, hooks);
      write(user.servers, mcp);

      user.connect();
      if (*rc::gen::arbitrary<bool>()) {
        user.machine.program = "/moved" / user.machine.program.relative_path();
        user.variables["SAYSO_MODELS"] = "/models";
        user.connect();
      }
      RC_ASSERT(user.state() == State::connected);
      user.disconnect();
      RC_ASSERT(read(user.settings) == hooks && read(user.servers) == mcp);
    }
  }));
}

TEST_F(Connect, UpdatesItsEntriesAndKeepsTheUsersChangesToThem) {
  variables["SAYSO_HOME"] = "relative";
  connect();
  EXPECT_EQ(parsed(servers)["mcpServers"]["sayso"]["env"]["SAYSO_HOME"],
            machine.sayso_home.string());
  json edited = parsed(settings);
  edited["hooks"]["SessionStart"][0]["hooks"][0]["timeout"] = 9;
  write(settings, edited.dump());

  variables.clear();
  machine.program = "/new/sayso";
  EXPECT_EQ(state(), State::outdated);
  connect();

  EXPECT_EQ(parsed(settings)["hooks"]["SessionStart"], json::parse(R"([{"hooks": [
      {"type": "command", "command": "/new/sayso hook claude || true", "timeout": 9}]}])"));
  EXPECT_EQ(parsed(servers)["mcpServers"]["sayso"]["command"], "/new/sayso");
  EXPECT_FALSE(parsed(servers)["mcpServers"]["sayso"].contains("env"));
}

TEST_F(Connect, LeavesWhatWasAddedSince) {
  connect();
  json edited = parsed(settings);
  edited["model"] = "opus";
  edited["hooks"]["SessionStart"][0]["hooks"].push_back({{"command", "date"}});
  edited["hooks"]["SubagentStart"].push_back(edited["hooks"]["SubagentStart"][0]);
  write(settings, edited.dump());

  disconnect();
  EXPECT_EQ(read(settings),
            R"({"hooks":{"SessionStart":[{"hooks":[{"command":"date"}]}]},"model":"opus"})");
  EXPECT_EQ(state(), State::disconnected);
}

TEST_F(Connect, DisconnectsAfterItsOwnHomeWasDeleted) {
  connect();
  fs::remove_all(machine.sayso_home);
  disconnect();
  EXPECT_EQ(read(settings), "{}\n");
}

TEST_F(Connect, WritesACommandThatTheShellReadsRight) {
  machine.program = home / R"(it's "a" $folder `id`\)" / "sayso";
  variables["SAYSO_MODELS"] = "/my 'models'";
  connect();
  const auto output = [&] { return output_of({"sh", "-c", command()}, std::chrono::minutes{1}); };
  EXPECT_EQ(output(), "") << "a missing program must not fail the hook";

  write(machine.program, "#!/bin/sh\necho \"$SAYSO_MODELS|$1|$2\"; exit 2");
  fs::permissions(machine.program, fs::perms::owner_all);
  EXPECT_EQ(output(), "/my 'models'|hook|claude\n");

  machine.program = "/elsewhere/sayso";
  disconnect();
  EXPECT_EQ(read(settings), std::nullopt);
}

TEST_F(Connect, KeepsLinksAndPermissions) {
  write(home / "dotfiles/settings.json", "{}");
  fs::permissions(home / "dotfiles/settings.json", fs::perms{0640});
  make_private_folder(settings.parent_path());
  fs::create_symlink("../dotfiles/settings.json", settings);
  fs::create_symlink("dotfiles/not-yet.json", servers);

  connect();
  EXPECT_EQ(state(), State::connected);
  EXPECT_EQ(fs::status(settings).permissions(), fs::perms{0640});
  disconnect();
  EXPECT_TRUE(fs::is_symlink(settings) && fs::is_symlink(servers));
  EXPECT_EQ(read(servers), std::nullopt);
}

TEST_F(Connect, CopiesAFileOnce) {
  write(settings, R"({"first": 1})");
  const Path copy = *claude.plan_connect(machine).changes.front().copy;
  connect();
  disconnect();
  write(settings, R"({"second": 2})");
  connect();
  EXPECT_EQ(read(copy), R"({"first": 1})");
}

TEST_F(Connect, RefusesABadFileAndNamesTheFault) {
  const auto refusal = [&](const Path& file, const std::string& text, const std::string& words) {
    write(file, text);
    EXPECT_THAT([&] { connect(); }, fails_with(Failure::invalid, words));
    EXPECT_EQ(read(file), text);
    fs::remove(file);
    EXPECT_FALSE(read(settings) || read(servers) || fs::exists(machine.sayso_home));
  };
  refusal(servers, "{", ".claude.json is not valid JSON");
  refusal(servers, "[]", ".claude.json is not a JSON object");
  refusal(servers, R"({"mcpServers": null})", "mcpServers in ");
  refusal(servers, R"({"mcpServers": {"sayso": {"command": "npx"}}})", "another MCP server");
  refusal(settings, R"({"hooks": {"SubagentStart": {}}})", "is not a JSON array");
  refusal(settings, R"({"hooks": {}, "hooks": {}})", "hooks more than once");
}

TEST_F(Connect, RefusesAPathThatJsonCannotHold) {
  machine.program = "/caf\xE9/sayso";
  EXPECT_THAT([&] { connect(); }, fails_with(Failure::invalid, "not UTF-8"));
}

TEST_F(Connect, RefusesAPlanThatIsOutOfDate) {
  const Plan plan = claude.plan_connect(machine);
  write(servers, "{}");
  EXPECT_THAT([&] { apply(plan); }, fails_with(Failure::busy));
  EXPECT_EQ(read(settings), std::nullopt);
}

TEST_F(Connect, DescribesItsOwnEntriesAlone) {
  write(servers,
        R"({"key":"hunter2","mcpServers":{"sayso":{"command":"sayso","env":{"K":"hunter2"}}}})");
  const std::string text =
      describe(claude.plan_connect(machine)) + describe(claude.plan_disconnect(machine));
  EXPECT_THAT(text, HasSubstr(settings.string() + " (new)\n  + hooks.SessionStart[]: {"));
  EXPECT_THAT(text, HasSubstr("  ~ mcpServers.sayso.command: \"/opt/bin/sayso\"\n"));
  EXPECT_THAT(text, HasSubstr("  - mcpServers.sayso\n"));
  EXPECT_THAT(text, Not(HasSubstr("hunter2")));
}

TEST_F(Connect, WarnsThatHooksAreOff) {
  write(settings, R"({"disableAllHooks": true})");
  EXPECT_THAT(claude.plan_connect(machine).warnings,
              testing::ElementsAre(HasSubstr("disableAllHooks")));
}

TEST_F(Connect, FindsTheHostOnThePath) {
  write(home / "bin/claude", "");
  fs::permissions(home / "bin/claude", fs::perms::owner_all);
  variables["PATH"] = "/nowhere:" + (home / "bin").string();
  EXPECT_EQ(state(), State::disconnected);
}

TEST_F(Connect, RefusesARelativeConfigFolder) {
  variables["CLAUDE_CONFIG_DIR"] = "~/work";
  EXPECT_THAT([&] { connect(); }, fails_with(Failure::invalid, "CLAUDE_CONFIG_DIR"));
}

}  // namespace
}  // namespace sayso::connect
