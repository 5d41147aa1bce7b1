#include "base/error.h"

#include <cerrno>
#include <system_error>

namespace sayso {
namespace {

const char* remedy_for(int code) {
  switch (code) {
    case ENOENT:
    case ENOTDIR:
    case EISDIR:
      return "check the path";
    case ENOSPC:
    case EDQUOT:
    case EFBIG:
      return "free some disk space and try again";
    case EACCES:
    case EPERM:
    case EROFS:
      return "check its owner and permissions";
    default:
      return "mend that and try again";
  }
}

}  // namespace

Error::Error(Failure failure, const std::string& cause, const std::string& next_step)
    : std::runtime_error(cause + "; " + next_step), failure_(failure), cause_size_(cause.size()) {}

Error system_failure(const std::string& action) {
  const int code = errno;
  return {code == ENOENT ? Failure::not_found : Failure::system,
          "cannot " + action + ": " + std::generic_category().message(code), remedy_for(code)};
}

}  // namespace sayso
