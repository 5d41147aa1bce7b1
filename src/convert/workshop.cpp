// The folders of jobs. Their parent is locked too, shared by those that make one and alone by a
// sweep, which so never meets a folder that is made but not yet locked.
#include "convert/workshop.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>

#include "base/error.h"
#include "convert/job_folder.h"

namespace sayso::convert {
namespace {

constexpr std::string_view kPrefix = "job-";

Descriptor locked(const Path& folder, int kind) {
  Descriptor descriptor = open_file(folder, O_RDONLY);
  while (::flock(descriptor.get(), kind) != 0) {
    if (errno != EINTR) throw system_failure("lock " + folder.string());
  }
  return descriptor;
}

}  // namespace

JobFolder::JobFolder(const Path& parent) {
  make_private_folder(parent);
  const Descriptor no_sweep = locked(parent, LOCK_SH);
  std::string name = (std::filesystem::absolute(parent) / kPrefix).string() + "XXXXXX";
  if (::mkdtemp(name.data()) == nullptr) throw system_failure("create " + name);
  path_ = name;
  lock_ = locked(path_, LOCK_EX);
}

JobFolder::~JobFolder() {
  std::error_code left_to_sweep;
  std::filesystem::remove_all(path_, left_to_sweep);
}

void sweep(const Path& folder) {
  std::error_code ignored;
  if (!std::filesystem::is_directory(folder, ignored)) return;
  const Descriptor no_new_jobs = locked(folder, LOCK_EX);
  for (const Path& job : std::filesystem::directory_iterator(folder, ignored)) {
    if (!job.filename().string().starts_with(kPrefix)) continue;
    // Its owner may have removed it by now, and then it cannot be locked either.
    const Descriptor lock{::open(job.c_str(), O_RDONLY | O_CLOEXEC)};
    if (::flock(lock.get(), LOCK_EX | LOCK_NB) == 0) std::filesystem::remove_all(job, ignored);
  }
}

}  // namespace sayso::convert
