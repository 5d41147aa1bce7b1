#include "connect/service_files.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/error.h"
#include "text/unicode.h"

namespace sayso::connect {
namespace {

// Exit code 2 is a wrong flag, which no restart mends. The server ends its own children, and one
// of them that runs out of memory is no reason to stop it.
constexpr std::string_view kUnit = R"(# {mark}, which replaces it.
[Unit]
Description=sayso memory server

[Service]
Type=exec
ExecStart={command}
{variables}Restart=on-failure
RestartSec=5
RestartPreventExitStatus=2
KillMode=mixed
OOMPolicy=continue

[Install]
WantedBy=default.target
)";

constexpr std::string_view kPlist = R"(<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<!-- {mark}, which replaces it. -->
<plist version="1.0">
<dict>
  <key>Label</key><string>{label}</string>
  <key>ProgramArguments</key>
  <array>
{command}  </array>
  <key>EnvironmentVariables</key>
  <dict>
{variables}  </dict>
  <key>WorkingDirectory</key><string>{folder}</string>
  <key>StandardErrorPath</key><string>{log}</string>
  <key>RunAtLoad</key><true/>
  <key>KeepAlive</key><dict><key>SuccessfulExit</key><false/></dict>
</dict>
</plist>
)";

using Escapes = std::map<char, std::string_view>;

std::string escaped(const std::string& value, const Escapes& escapes) {
  const auto is_control = [](unsigned char byte) { return byte < ' ' || byte == 0x7F; };
  if (!text::is_valid_utf8(value) || std::ranges::any_of(value, is_control)) {
    throw Error(Failure::invalid,
                "an argument, a path or PATH has a control character or is not UTF-8",
                "a service cannot be given that, so change it");
  }
  std::string written;
  for (const char byte : value) {
    const auto escape = escapes.find(byte);
    written += escape == escapes.end() ? std::string_view(&byte, 1) : escape->second;
  }
  return written;
}

std::string unit_word(const std::string& value) {
  return '"' + escaped(value, {{'\\', R"(\\)"}, {'"', R"(\")"}, {'%', "%%"}}) + '"';
}

/// Only in a command's arguments does systemd read "$".
std::string unit_argument(const std::string& value) {
  return unit_word(escaped(value, {{'$', "$$"}}));
}

std::string xml_text(const std::string& value) {
  return escaped(value, {{'&', "&amp;"}, {'<', "&lt;"}, {'>', "&gt;"}});
}

}  // namespace

std::string systemd_unit(const ServiceJob& job) {
  if (job.program.native().find_first_of(R"("'\)") != std::string::npos) {
    throw Error(Failure::invalid,
                "systemd runs no program whose path has a quote or a backslash, as " +
                    job.program.string() + " does",
                "install sayso elsewhere with `./setup --prefix DIR`");
  }
  std::string command = unit_word(job.program);
  for (const std::string& argument : job.arguments) command += " " + unit_argument(argument);
  std::string variables;
  for (const auto& [name, value] : job.variables) {
    variables += fmt::format("Environment={}\n", unit_word(fmt::format("{}={}", name, value)));
  }
  return fmt::format(kUnit, fmt::arg("mark", kServiceMark), fmt::arg("command", command),
                     fmt::arg("variables", variables));
}

std::string launchd_plist(const ServiceJob& job) {
  const auto item = [](const std::string& word) {
    return fmt::format("    <string>{}</string>\n", xml_text(word));
  };
  std::string command = item(job.program);
  for (const std::string& argument : job.arguments) command += item(argument);
  std::string variables;
  for (const auto& [name, value] : job.variables) {
    variables += fmt::format("    <key>{}</key><string>{}</string>\n", name, xml_text(value));
  }
  return fmt::format(kPlist, fmt::arg("mark", kServiceMark), fmt::arg("label", kLaunchdLabel),
                     fmt::arg("command", command), fmt::arg("variables", variables),
                     fmt::arg("folder", xml_text(job.user_home)),
                     fmt::arg("log", xml_text(job.log)));
}

}  // namespace sayso::connect
