// Where two claims agree and differ, term by term. Private to this layer.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "relate/reading.h"

namespace sayso::relate {

/// One of two claims, as seen from the other.
struct Side {
  const Reading* reading = nullptr;
  /// For each term, the position of its match among the other's.
  std::vector<std::optional<std::size_t>> partners;
  /// The terms that the other has nowhere.
  std::vector<const Term*> own;

  [[nodiscard]] const std::vector<Term>& terms() const { return reading->terms; }
  /// How many of its own terms are names or numbers.
  [[nodiscard]] std::size_t own_values() const;
};

class Comparison {
 public:
  /// Both must outlive it.
  Comparison(const Reading& newer, const Reading& older);

  [[nodiscard]] const Side& newer() const { return newer_; }
  [[nodiscard]] const Side& older() const { return older_; }

  /// How many terms they share, and how many of those are names or numbers.
  [[nodiscard]] std::size_t shared() const;
  [[nodiscard]] std::size_t shared_values() const;

  /// Each names an alternative of this set, and the two have none of that group in common.
  [[nodiscard]] bool part_over(Alternative::Set set) const;
  /// Every alternative of this set that one names, the other names too.
  [[nodiscard]] bool name_the_same(Alternative::Set set) const;
  /// One denies a term that the other affirms.
  [[nodiscard]] bool differ_in_polarity() const;
  /// Two terms have changed places or roles: "A calls B" and "B calls A".
  [[nodiscard]] bool swap_roles() const;
  /// A word such as "only" limits one term here and another there.
  [[nodiscard]] bool move_limit() const;
  /// Each has terms of its own in one slot: between the same two, or in the same role.
  [[nodiscard]] bool substitute() const;

 private:
  /// Between two languages, the order of words says nothing.
  [[nodiscard]] bool in_one_language() const;

  Side newer_;
  Side older_;
};

}  // namespace sayso::relate
