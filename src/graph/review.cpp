#include "graph/review.h"

#include "graph/graph.h"

namespace sayso::graph {

std::vector<std::string> preview(memory::Engine& engine, const memory::ReviewItem& item) {
  const belief::Memory& proposal = item.entry.memory;
  const auto& motion = proposal.statement.motion;
  if (!motion || motion->entities.empty() || proposal.held) return {};
  return preview(engine, memory::scope_of(engine, {.name = proposal.project.hex()}), *motion);
}

}  // namespace sayso::graph
