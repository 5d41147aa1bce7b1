#pragma once

#include <string>
#include <vector>

#include "belief/memory.h"

namespace sayso::recall {

/// A memory as it stands at one moment, with the names that go with it.
struct Entry {
  belief::Memory memory;
  belief::Status status{};
  /// Who speaks for it: "user", "agent claude", "teammate", "import".
  std::string author;
  std::string project;
  bool is_global = false;
  /// The live claims that dispute it.
  std::vector<Entry> rivals;
  /// Why it may no longer be true of this working tree: "src/cart.ts is gone".
  std::vector<std::string> stale;
  /// A later claim that may give a new value, which no user has yet decided.
  std::optional<EventId> doubted_by;
};

/// "queue: " for a claim that was given that subject and does not name it, or else nothing.
[[nodiscard]] std::string subject_label(const log::Statement& statement);

}  // namespace sayso::recall
