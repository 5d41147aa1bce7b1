#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "postgres/connection.h"
#include "store/selection.h"

namespace sayso::postgres {

/// A selection as bounds on the columns of `memories`, so that one statement serves for all.
struct Bounds {
  explicit Bounds(const store::Selection& selection);

  int least_kind = 0;
  int most_kind = INT16_MAX;
  Instant live_by = Instant::max();
  Instant least_end = Instant::min();
  Instant most_end = Instant::max();
};

/// Puts the selection's condition on `memories` in place of the "{}" in a statement, whose own
/// parameters start at $8.
[[nodiscard]] std::string with_condition(std::string_view sql);

template <typename... Values>
[[nodiscard]] Rows query_selected(Connection& connection, const store::Selection& selection,
                                  std::string_view sql, const Values&... values) {
  const Bounds bounds(selection);
  return connection.query(with_condition(sql), selection.projects, bounds.least_kind,
                          bounds.most_kind, bounds.live_by, bounds.least_end, bounds.most_end,
                          selection.held_only, values...);
}

/// One project's claims, or its passages. Terms and vectors are filed by it.
struct Shelf {
  ProjectId project;
  belief::Form form{};

  auto operator<=>(const Shelf&) const = default;
};

[[nodiscard]] std::vector<Shelf> shelves_of(const store::Selection& selection);

}  // namespace sayso::postgres
