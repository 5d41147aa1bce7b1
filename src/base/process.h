// The environment, and other programs. A command is a list of arguments: no shell reads it.
#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sayso {

/// A variable's value, or nothing if it is unset or empty.
[[nodiscard]] std::optional<std::string> environment(const std::string& name);

/// With the user's home in place of a "~" that is the whole of it or its first folder.
[[nodiscard]] std::string expand_home(std::string path);

/// Puts a command in this process's place.
[[noreturn]] void become(std::vector<std::string> command);

/// Runs a command on our own standard streams, and returns its exit code.
[[nodiscard]] int run_program(std::vector<std::string> command);

/// What a command prints, or nothing if it is missing, fails or is killed for taking too long.
[[nodiscard]] std::optional<std::string> output_of(std::vector<std::string> command,
                                                   std::chrono::milliseconds patience);

struct ProgramReply {
  int exit_code = 0;
  std::string output;
};

/// Gives `input` to a command that reads all of it before it prints, and waits for the end.
[[nodiscard]] ProgramReply ask_program(std::vector<std::string> command, std::string_view input);

struct Confinement {
  /// Its working folder, in which the files "stdout" and "stderr" take what it prints.
  std::string folder;
  std::size_t memory_bytes = 0;
  std::size_t file_bytes = 0;
  std::chrono::seconds processor_time{};
};

/// Runs a command at low priority, with none of our files open, and returns its exit code. It asks
/// `may_go_on` often. Once that is false or throws, it kills the command and all that it started.
[[nodiscard]] std::optional<int> run_confined(std::vector<std::string> command,
                                              const Confinement& confinement,
                                              const std::function<bool()>& may_go_on);

/// Starts a command that shares no stream or process group with us, and does not wait for it.
void start_detached(std::vector<std::string> command);

}  // namespace sayso
