// The graph as a model reads it. Every text is bounded, and cannot pass for anything but data.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "graph/printer.h"

namespace sayso::mcp {

/// What `search` adds after its results, whose ids are `shown`. Often nothing.
[[nodiscard]] std::string show(memory::Engine& engine, const graph::Matches& matches,
                               std::span<const EventId> shown = {});
[[nodiscard]] std::string show(const graph::Change& change);

[[nodiscard]] std::string show_graph(memory::Engine& engine, const graph::Graph& graph,
                                     std::size_t limit = graph::kUsualLimit);
[[nodiscard]] std::string show_entities(memory::Engine& engine, const graph::Graph& graph,
                                        const std::vector<graph::EntityIndex>& entities,
                                        std::size_t limit = graph::kUsualLimit);
/// Throws Failure::not_found.
[[nodiscard]] std::string show_entity(memory::Engine& engine, const graph::Graph& graph,
                                      std::string_view name,
                                      std::size_t limit = graph::kUsualLimit);
[[nodiscard]] std::string show_walk(memory::Engine& engine, const graph::Graph& graph,
                                    const graph::Walk& walk);
[[nodiscard]] std::string show_map(memory::Engine& engine, const graph::Graph& graph,
                                   std::size_t limit = graph::kUsualLimit,
                                   std::size_t min_size = 2);
[[nodiscard]] std::string show_glossary(memory::Engine& engine, const graph::Graph& graph,
                                        std::size_t limit = graph::kUsualLimit);
/// Likely duplicates, disagreements, orphans and crowded claims.
[[nodiscard]] std::string show_findings(memory::Engine& engine, const memory::Scope& scope,
                                        std::size_t limit = graph::kUsualLimit);

}  // namespace sayso::mcp
