// Which names are one entity. Private to this layer.
#pragma once

#include <cstddef>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "graph/sources.h"

namespace sayso::graph {

using NameIndex = std::size_t;

struct Identity {
  struct Name {
    /// As the weightiest claim has it.
    std::string spelling;
    /// The name that its entity goes by.
    NameIndex root = 0;
    NameIndex family = 0;
  };

  std::vector<Name> names;
  std::unordered_map<std::string, NameIndex> by_key;
  /// Each alias that was given, whether it holds or not, after the name that it was given to.
  std::vector<std::pair<NameIndex, NameIndex>> aliases;
};

/// Applies the merges and splits, and then the aliases. The claims must come weightiest first, and
/// the decisions oldest first.
[[nodiscard]] Identity identify(const Sources& sources);

}  // namespace sayso::graph
