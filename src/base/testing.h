// Helpers for the tests of every layer.
#pragma once

#include <gmock/gmock.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <string>

#include "base/error.h"
#include "base/files.h"

namespace sayso {

/// A new, empty folder that is removed with all that it holds.
class TemporaryFolder {
 public:
  TemporaryFolder() {
    std::string name = std::filesystem::temp_directory_path() / "sayso-test-XXXXXX";
    if (::mkdtemp(name.data()) == nullptr) throw system_failure("create " + name);
    path_ = std::filesystem::canonical(name);
  }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  [[nodiscard]] const Path& path() const { return path_; }
  [[nodiscard]] Path operator/(const Path& name) const { return path_ / name; }

 private:
  Path path_;
};

/// Matches a callable that throws an Error of this kind, with `words` in its message.
inline auto fails_with(Failure failure, const std::string& words = "") {
  return testing::Throws<Error>(
      testing::AllOf(testing::Property(&Error::failure, failure),
                     testing::Property(&Error::what, testing::HasSubstr(words))));
}

}  // namespace sayso
