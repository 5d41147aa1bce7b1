// The evidence for a tie that the words alone do not settle, and how it is weighed.
#pragma once

#include <array>
#include <string_view>
#include <utility>

namespace sayso::relate {

/// Why one claim may have taken the place of another.
struct Signals {
  /// The cosine of their vectors.
  double meaning = 0;
  /// The usual cosine among the claim's neighbours. Where all are alike, likeness means less.
  double crowding = 0;
  /// log(1 + the words that they share), where a word that n neighbours have counts as 1/n.
  double words = 0;
  double same_kind = 0;
  /// The newer one tells of a change or an end: "now", "moved", "was removed".
  double news = 0;
};

inline constexpr auto kSignalNames = std::to_array<std::pair<std::string_view, double Signals::*>>({
    {"meaning", &Signals::meaning},
    {"crowding", &Signals::crowding},
    {"words", &Signals::words},
    {"same_kind", &Signals::same_kind},
    {"news", &Signals::news},
});

/// What is fitted for one model, whose cosines have a spread of their own.
struct Scale {
  /// With these, the log odds that a replacement is worth suggesting.
  double bias = 0;
  Signals weights;
  /// The least Evidence::likeness of a free rewording that is merged.
  double sure_likeness = 0;
};

}  // namespace sayso::relate
