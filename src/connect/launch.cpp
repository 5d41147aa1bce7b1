#include "connect/launch.h"

#include <unistd.h>

#include <sstream>

namespace sayso::connect {
namespace {

constexpr std::string_view kNeverFail = " || true";

std::string shell_word(const std::string& text) {
  constexpr std::string_view kPlain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/._-";
  if (text.find_first_not_of(kPlain) == std::string::npos) return text;
  std::string word = "'";
  for (const char byte : text) word += byte == '\'' ? R"('\'')" : std::string(1, byte);
  return word + "'";
}

bool drop_suffix(std::string_view& text, std::string_view suffix) {
  const bool found = text.ends_with(suffix);
  if (found) text.remove_suffix(suffix.size());
  return found;
}

}  // namespace

std::vector<Variable> carried_variables(const Machine& machine) {
  Variable home{.name = "SAYSO_HOME"};
  if (machine.variable(home.name)) home.value = machine.sayso_home.string();
  Variable models{.name = "SAYSO_MODELS"};
  if (const auto folder = machine.variable(models.name)) {
    models.value = std::filesystem::absolute(*folder).string();
  }
  return {home, models};
}

std::string hook_command(const Machine& machine, std::string_view host) {
  std::string command;
  for (const auto& [name, value] : carried_variables(machine)) {
    if (value) command += name + "=" + shell_word(*value) + " ";
  }
  return command.append(shell_word(machine.program))
      .append(" hook ")
      .append(host)
      .append(kNeverFail);
}

bool is_hook_command(std::string_view command, const Machine& machine, std::string_view host) {
  drop_suffix(command, kNeverFail);
  if (!drop_suffix(command, host) || !drop_suffix(command, " hook ")) return false;
  if (command.ends_with(shell_word(machine.program))) return true;
  drop_suffix(command, "'");
  return command.substr(command.find_last_of("/ ") + 1) == "sayso";
}

bool is_on_path(std::string_view program, const Machine& machine) {
  std::istringstream folders(machine.variable("PATH").value_or(""));
  for (std::string folder; std::getline(folders, folder, ':');) {
    if (::access((Path(folder) / program).c_str(), X_OK) == 0) return true;
  }
  return false;
}

}  // namespace sayso::connect
