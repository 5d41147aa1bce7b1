#include "team/file.h"

#include <fcntl.h>
#include <fmt/format.h>

#include "base/error.h"
#include "memory/checkout.h"

namespace sayso::team {

namespace fs = std::filesystem;

Path file_for(const Path& folder) { return memory::find_checkout(folder).top / kFileName; }

bool is_taken(const Path& file) {
  std::error_code missing;
  return fs::exists(fs::symlink_status(file, missing));
}

std::optional<std::string> read_team_file(const Path& file) {
  if (!is_taken(file)) return std::nullopt;
  if (const fs::file_status status = fs::symlink_status(file); !fs::is_regular_file(status)) {
    throw Error(Failure::invalid,
                fmt::format("{} is {}", kFileName,
                            fs::is_symlink(status) ? "a symbolic link" : "not a plain file"),
                "put a plain file in its place");
  }
  // The flags are for when something else has just taken its place.
  auto bytes = read_up_to(open_file(file, O_RDONLY | O_NOFOLLOW | O_NONBLOCK).get(), kMostBytes);
  if (bytes) return bytes;
  throw Error(Failure::invalid, fmt::format("{} is larger than {} bytes", kFileName, kMostBytes),
              "shorten it");
}

void write_team_file(const Path& file, std::string_view bytes) {
  const bool is_new = !is_taken(file);
  write_file(file, bytes);
  if (!is_new) return;
  // Unlike sayso's own files, it is for whoever can read the checkout.
  fs::permissions(file, fs::perms::group_read | fs::perms::others_read, fs::perm_options::add);
}

}  // namespace sayso::team
