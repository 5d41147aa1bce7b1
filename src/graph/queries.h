// Questions to a graph. Each is pure, and takes time in proportion to what it looks at.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "graph/graph.h"

namespace sayso::graph {

/// How many lines a listing has, unless the caller says.
inline constexpr std::size_t kUsualLimit = 50;

template <typename T>
[[nodiscard]] std::span<const T> at_most(std::size_t limit, const std::vector<T>& items) {
  return std::span(items).first(std::min(limit, items.size()));
}

/// Those with every word of `query` in one of their names, and of that type unless it is empty.
[[nodiscard]] std::vector<EntityIndex> find_entities(const Graph& graph, std::string_view query,
                                                     std::string_view type);

struct Companion {
  EntityIndex entity = 0;
  std::size_t claims = 0;
};

/// The entities that its claims also name, the most often named first.
[[nodiscard]] std::vector<Companion> companions_of(const Graph& graph, EntityIndex entity);

enum class Direction : std::uint8_t { out, in, both };

/// Nothing means both. Throws Failure::usage.
[[nodiscard]] Direction parse_direction(std::string_view written);

struct Route {
  std::size_t depth = 3;
  std::size_t limit = kUsualLimit;
  Direction direction = Direction::both;
  /// Only along relations of these types, if there are any.
  std::vector<std::string> types;
};

struct Step {
  EntityIndex reached = 0;
  RelationIndex by = 0;
  std::size_t depth = 0;
};

struct Walk {
  EntityIndex start = 0;
  /// Nearest first. Each entity is reached once, by a shortest path.
  std::vector<Step> steps;
  /// The limit ended it.
  bool is_cut = false;
};

[[nodiscard]] Walk walk(const Graph& graph, EntityIndex start, const Route& route);

/// A set of entities, and the claims that name just those.
struct Cluster {
  std::vector<EntityIndex> entities;
  std::vector<ClaimIndex> claims;
};

/// The co-occurrence map: sets of at least `min_size`, and at least two. The most claimed first.
[[nodiscard]] std::vector<Cluster> clusters_of(const Graph& graph, std::size_t min_size = 2);

/// A part of the graph in which every relation has both its ends.
struct Extract {
  std::vector<EntityIndex> entities;
  std::vector<RelationIndex> relations;
};

/// Up to `limit` of each. Entities that were given come before those that were taken from claims.
[[nodiscard]] Extract extract(const Graph& graph, std::size_t limit);

}  // namespace sayso::graph
