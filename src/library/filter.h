#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "log/records.h"

// Conditions on metadata, which both of Supermemory's grammars are read into.

namespace sayso::library {

enum class Test : std::uint8_t {
  equals,
  /// As `equals`, and a text also equals the number or truth value that it spells.
  spells,
  less,
  at_most,
  greater,
  at_least,
  contains,
  has_item,
};

/// A key that is missing, or holds another type, fails every test and so passes its negation.
struct Condition {
  std::string key;
  Test test = Test::equals;
  log::Attribute::Value value;
  bool is_negated = false;
  bool ignores_case = false;

  [[nodiscard]] bool admits(const log::Metadata& metadata) const;
};

/// With no conditions and no groups, it admits all.
struct Filter {
  enum class Join : std::uint8_t { all, any };

  Join join = Join::all;
  std::vector<Condition> conditions;
  std::vector<Filter> groups;

  [[nodiscard]] bool is_empty() const { return conditions.empty() && groups.empty(); }
  [[nodiscard]] bool admits(const log::Metadata& metadata) const;
};

/// The finite number that the whole text spells.
[[nodiscard]] std::optional<double> number_in(std::string_view text);

}  // namespace sayso::library
