#include "connect/service_files.h"

#include "base/testing.h"

namespace sayso::connect {
namespace {

using testing::HasSubstr;

ServiceJob awkward_job() {
  return {.program = "/opt/my $tools/100%/sayso",
          .arguments = {"serve", "", ";", R"(a "b" \n 'c')", "%h ${HOME}", "<é&>"},
          .variables = {{"PATH", "/a b:/$c:/%d"}, {"SAYSO_HOME", R"(/r&d/"x")"}},
          .log = "/r&d/server.log",
          .user_home = "/home/<me>"};
}

TEST(SystemdUnit, GivesEveryValueToTheServerAsItIs) {
  EXPECT_THAT(systemd_unit(awkward_job()), HasSubstr(R"(
ExecStart="/opt/my $tools/100%%/sayso" "serve" "" ";" "a \"b\" \\n 'c'" "%%h $${HOME}" "<é&>"
Environment="PATH=/a b:/$c:/%%d"
Environment="SAYSO_HOME=/r&d/\"x\""
Restart=on-failure
)"));
}

TEST(SystemdUnit, RefusesAProgramThatSystemdWould) {
  EXPECT_THAT([] { return systemd_unit({.program = "/home/it's/sayso"}); },
              fails_with(Failure::invalid, "--prefix"));
}

TEST(LaunchdPlist, GivesEveryValueToTheServerAsItIs) {
  EXPECT_THAT(launchd_plist(awkward_job()), HasSubstr(R"(
  <array>
    <string>/opt/my $tools/100%/sayso</string>
    <string>serve</string>
    <string></string>
    <string>;</string>
    <string>a "b" \n 'c'</string>
    <string>%h ${HOME}</string>
    <string>&lt;é&amp;&gt;</string>
  </array>
  <key>EnvironmentVariables</key>
  <dict>
    <key>PATH</key><string>/a b:/$c:/%d</string>
    <key>SAYSO_HOME</key><string>/r&amp;d/"x"</string>
  </dict>
  <key>WorkingDirectory</key><string>/home/&lt;me&gt;</string>
  <key>StandardErrorPath</key><string>/r&amp;d/server.log</string>
)"));
}

TEST(ServiceFiles, RefuseWhatWouldStartALineOfItsOwnOrIsNoText) {
  for (const auto render : {systemd_unit, launchd_plist}) {
    for (const char* value : {"a\nExecStartPre=/bin/false", "\x01", "\xFF"}) {
      const auto refused = fails_with(Failure::invalid, "control character");
      EXPECT_THAT([&] { return render({.program = "/sayso", .arguments = {value}}); }, refused);
      EXPECT_THAT([&] { return render({.program = "/sayso", .variables = {{"PATH", value}}}); },
                  refused);
    }
  }
}

}  // namespace
}  // namespace sayso::connect
