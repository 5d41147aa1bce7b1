// One line of an import, as a draft. Private to this layer.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "memory/draft.h"
#include "memory/json_row.h"

namespace sayso::memory {

struct ImportRow {
  CleanDraft draft;
  std::optional<std::string> project;
  log::Channel channel{};
};

/// Reads the rows of one file, in order.
class RowParser {
 public:
  /// Unless the file is `trusted`, its rows have the lowest rank and none is pinned.
  RowParser(const Settings& settings, bool trusted) : settings_(settings), trusted_(trusted) {}

  /// Throws Failure::invalid for a bad row.
  [[nodiscard]] ImportRow parse(Row row);
  /// Fields that had no effect, each named once.
  [[nodiscard]] const std::set<std::string>& ignored_fields() const { return ignored_; }

 private:
  [[nodiscard]] log::SourceKey source_key(const ImportRow& row);

  const Settings& settings_;
  bool trusted_;
  std::set<std::string> ignored_;
  std::map<log::SourceKey, std::uint64_t> repeats_;
};

}  // namespace sayso::memory
