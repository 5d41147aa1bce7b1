#pragma once

#include <set>
#include <vector>

namespace sayso::belief {

/// All that can be reached from `start`, in order.
template <typename Node, typename Neighbours>
std::vector<Node> reachable(const Node& start, Neighbours neighbours) {
  std::set<Node> seen{start};
  std::vector<Node> waiting{start};
  while (!waiting.empty()) {
    const Node node = waiting.back();
    waiting.pop_back();
    for (const Node& next : neighbours(node)) {
      if (seen.insert(next).second) waiting.push_back(next);
    }
  }
  return {seen.begin(), seen.end()};
}

}  // namespace sayso::belief
