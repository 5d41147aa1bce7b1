#pragma once

#include <cstdint>
#include <exception>
#include <stdexcept>
#include <string>

namespace sayso {

/// What kind of thing went wrong. Front ends choose their exit code or status from it.
enum class Failure : std::uint8_t {
  usage,      ///< The call itself is wrong: a flag, an argument.
  invalid,    ///< The data that was given is wrong or past a limit.
  not_found,  ///< No such id, project or file.
  denied,     ///< The caller's rank does not allow it.
  busy,       ///< Another process holds a lock.
  damaged,    ///< Stored bytes are not what was written.
  too_new,    ///< Written by a later release.
  conflict,   ///< It is at odds with what is stored.
  system,     ///< The disk, the network or another program failed.
};

/// The one way that errors travel. Thrown where the cause is known, and caught by a front end or
/// by a loop that carries on after one bad item. Neither part ever quotes a memory's text.
class Error : public std::runtime_error {
 public:
  /// Both are lower-case phrases without a full stop: ("no memory has id 12ab", "run `sayso
  /// list`").
  Error(Failure failure, const std::string& cause, const std::string& next_step);

  [[nodiscard]] Failure failure() const { return failure_; }
  [[nodiscard]] std::string cause() const { return {what(), cause_size_}; }

  [[nodiscard]] std::string next_step() const {
    return std::string(what()).substr(cause_size_ + 2);
  }
  /// The same message as another kind of failure: a bad date in a flag is a usage error.
  [[nodiscard]] Error as(Failure failure) const {
    Error other = *this;
    other.failure_ = failure;
    return other;
  }

 private:
  Failure failure_;
  std::size_t cause_size_;
};

/// The error for a system call that has just failed: "cannot <action>: <errno's text>".
[[nodiscard]] Error system_failure(const std::string& action);

}  // namespace sayso
