#pragma once

#include "base/files.h"

namespace sayso::memory {

/// The folder that holds all of sayso's files.
struct Home {
  Path root;
  Path models;

  /// From SAYSO_HOME and SAYSO_MODELS, or else under HOME. Touches no file.
  [[nodiscard]] static Home from_environment();

  [[nodiscard]] Path config_file() const { return root / "config.toml"; }
  [[nodiscard]] Path store_file() const { return root / "store.db"; }
  [[nodiscard]] Path scratch_file() const { return root / "scratch.db"; }
  [[nodiscard]] Path faults_file() const { return root / "faults.log"; }
  [[nodiscard]] Path pauses_file() const { return root / "off.log"; }
  [[nodiscard]] Path spool_folder() const { return root / "spool"; }
  [[nodiscard]] Path upkeep_lock() const { return root / "upkeep.lock"; }
  [[nodiscard]] Path server_lock() const { return root / "server.lock"; }
  [[nodiscard]] Path workshop_folder() const { return root / "converting"; }

  /// Creates the folder for its owner alone, or closes one that was made for sayso by hand.
  void prepare() const;
};

}  // namespace sayso::memory
