// What a merge or split does, found by making the graph with and without it. Private to this layer.
#pragma once

#include <string>
#include <vector>

#include "graph/graph.h"

namespace sayso::graph {

/// A line for each entity that it concerns.
struct Effect {
  std::vector<std::string> before;
  std::vector<std::string> after;

  [[nodiscard]] bool is_none() const { return before == after; }
  [[nodiscard]] std::vector<std::string> lines() const;
};

[[nodiscard]] Effect effect_of(memory::Engine& engine, const memory::Scope& scope,
                               const log::Motion& motion);

}  // namespace sayso::graph
