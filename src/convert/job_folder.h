// Private to this layer.
#pragma once

#include "base/files.h"

namespace sayso::convert {

/// A new folder, which is locked against `sweep` while this lasts, and is then removed.
class JobFolder {
 public:
  explicit JobFolder(const Path& parent);
  JobFolder(const JobFolder&) = delete;
  JobFolder& operator=(const JobFolder&) = delete;
  ~JobFolder();

  /// Absolute.
  [[nodiscard]] const Path& path() const { return path_; }

 private:
  Path path_;
  Descriptor lock_;
};

}  // namespace sayso::convert
