// State that may be lost without harm, in a file of its own so that it never waits for the store.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "log/ids.h"
#include "memory/home.h"
#include "memory/settings.h"
#include "store/sqlite.h"

namespace sayso::memory {

/// One text in a table. It lasts only while it is being visited.
struct ScratchText {
  std::string_view table;
  std::string_view column;
  std::string_view text;
  // Of its row, where the table has such a column.
  std::string_view id;
  std::string_view session;
};

/// The file and its tables. Each table is read and written by the class that scratch.cpp names.
class Scratch {
 public:
  /// Creates the file, and replaces one that proves damaged on opening.
  explicit Scratch(const Home& home, std::chrono::milliseconds patience = std::chrono::seconds{5});

  [[nodiscard]] store::sqlite::Database& database() { return *database_; }

  // A mark is a number kept under a name, for small facts such as "this commit has had its nudge".
  [[nodiscard]] std::optional<std::int64_t> mark(std::string_view name);
  void set_mark(std::string_view name, std::int64_t value, Instant now);
  /// True for the one caller, of any number of processes, that sets it first.
  [[nodiscard]] bool set_mark_once(std::string_view name, Instant now);
  /// Returns whether it was set.
  bool clear_mark(std::string_view name);

  /// Drops what is past its age or size.
  void expire(const Settings& settings, Instant now);

  /// Every text of every table.
  void each_text(const std::function<void(const ScratchText&)>& visit);
  // Both leave no trace in the file.
  /// Drops every row that has such a text.
  void erase(const std::function<bool(std::string_view)>& is_doomed);
  /// Drops the rows of those projects, and the texts of which nobody can tell whose they are.
  void erase(const std::vector<ProjectId>& projects);

 private:
  void open(const Path& file, std::chrono::milliseconds patience);

  std::optional<store::sqlite::Database> database_;
};

}  // namespace sayso::memory
