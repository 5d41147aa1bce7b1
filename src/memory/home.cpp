#include "memory/home.h"

#include <algorithm>

#include "base/error.h"
#include "base/process.h"

namespace sayso::memory {

namespace fs = std::filesystem;

Home Home::from_environment() {
  Home home;
  if (const auto root = environment("SAYSO_HOME")) {
    home.root = fs::absolute(*root);
  } else if (const auto user_home = environment("HOME")) {
    home.root = fs::absolute(*user_home) / ".sayso";
  } else {
    throw Error(Failure::usage, "neither HOME nor SAYSO_HOME is set", "set one of them");
  }
  const auto models = environment("SAYSO_MODELS");
  home.models = models ? fs::absolute(*models) : home.root / "models";
  return home;
}

void Home::prepare() const {
  make_private_folder(root);
  std::error_code ignored;
  if (fs::exists(store_file(), ignored)) return;
  // A folder that also serves something else is not ours to close. Our files are private anyway.
  const bool ours =
      std::ranges::all_of(fs::directory_iterator(root, ignored), [&](const Path& entry) {
        return entry == config_file() || entry == faults_file() || entry == models;
      });
  if (ours) {
    fs::permissions(root, fs::perms::group_all | fs::perms::others_all, fs::perm_options::remove,
                    ignored);
  }
}

}  // namespace sayso::memory
