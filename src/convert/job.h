// The programs that read one document, and the limits that they share. Private to this layer.
#pragma once

#include <chrono>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "convert/convert.h"
#include "convert/job_folder.h"

namespace sayso::convert {

using Arguments = std::vector<std::string>;

struct Program {
  std::string_view name;
  /// The commands that install it.
  std::string_view on_debian;
  std::string_view on_macos;
};

/// The file in which programs find the document. Its own name never reaches them.
inline constexpr const char* kInput = "input";

/// Whether `name` is the path of a program, or that of one on PATH.
[[nodiscard]] bool is_installed(std::string_view name);

[[nodiscard]] Error too_much_text();

/// Each way to run a program gives what it printed, and throws if that is too much, or too late.
class Job {
 public:
  /// Puts the document in a new folder, and starts the clock.
  Job(const Workshop& workshop, std::string_view document);

  [[nodiscard]] const Path& folder() const { return folder_.path(); }

  /// Runs it with next to no environment. Throws if it is missing or fails.
  std::string run(const Program& program, const Arguments& arguments,
                  std::size_t most_output = kMostText);

  /// The same, but gives nothing if it is missing or fails.
  std::optional<std::string> try_run(std::string_view name, const Arguments& arguments);

  /// Runs a command of the user's, in the user's environment. Gives nothing if it fails.
  std::optional<std::string> try_run_own(Arguments command);

 private:
  using Clock = std::chrono::steady_clock;

  [[nodiscard]] Arguments isolated(std::string_view name, const Arguments& arguments) const;
  std::optional<std::string> output(Arguments command, std::size_t most_output);
  bool is_in_time();

  const Workshop& workshop_;
  JobFolder folder_;
  Clock::time_point deadline_;
  Clock::time_point next_heartbeat_;
};

}  // namespace sayso::convert
