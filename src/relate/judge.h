// Says how a claim stands to those that are near it, with no language model and no I/O.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "log/content.h"
#include "relate/reading.h"
#include "relate/signals.h"
#include "relate/tie.h"

namespace sayso::relate {

[[nodiscard]] std::string_view name_of(Tie tie);

struct Claim {
  const Reading* reading = nullptr;
  log::Kind kind = log::Kind::note;
};

struct Neighbour {
  Claim claim;
  /// Nothing unless both have vectors.
  std::optional<double> cosine;
  /// It was said after the claim that is judged.
  bool is_later = false;
  /// History can be said again, and that is all.
  bool is_history = false;
};

/// What there is to go by for one neighbour.
struct Evidence {
  /// The tie that their terms prove.
  std::optional<Tie> proven;
  /// Their cosine, and a little more for each name or number that they share. Nothing without
  /// vectors, or if anything rules out that they say the same.
  std::optional<double> likeness;
  /// Nothing if neither could take the other's place.
  std::optional<Signals> signals;
  /// One frame with another value is suggested whatever the signals say.
  bool changes_one_slot = false;
};

/// For each neighbour in turn. Each is also the others' background.
[[nodiscard]] std::vector<Evidence> examine(const Claim& claim,
                                            std::span<const Neighbour> neighbours);

/// Whether one subject is the other, or the other with more words: "queue" and "job queue".
[[nodiscard]] bool are_near(std::string_view subject, std::string_view other);

struct Finding {
  std::size_t neighbour = 0;
  Tie tie{};
  /// 1 for what the terms prove. Only its order means anything below that.
  double confidence = 1;
};

/// Surest first, with at most one `rewords` and two suggestions. The scale is that of the model
/// that gave the cosines, and a neighbour without one is judged by keyword.
[[nodiscard]] std::vector<Finding> judge(const Claim& claim, std::span<const Neighbour> neighbours,
                                         const Scale& scale);

}  // namespace sayso::relate
