// The graph as lines of text, for people and for agents. Every list says how much it left out.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "graph/acts.h"
#include "graph/curation.h"
#include "graph/queries.h"

namespace sayso::graph {

/// How a front end shows a claim with who said so: in whole lines.
using ShowEntry = std::string (*)(const recall::Entry&);

/// `"Redis" (database), also "cache": 3 claims, 1 relation`, with no line end.
[[nodiscard]] std::string summary_of(const Entity& entity);

[[nodiscard]] std::string account_of(const Change& change, ShowEntry show);

/// A few lines on each. Claims that are `shown` already are left out.
[[nodiscard]] std::string account_of(memory::Engine& engine, const Matches& matches, ShowEntry show,
                                     std::span<const EventId> shown);

class Printer {
 public:
  /// No list has more than `limit` items.
  Printer(memory::Engine& engine, const Graph& graph, ShowEntry show, std::size_t limit)
      : engine_(engine), graph_(graph), show_(show), limit_(limit) {}

  [[nodiscard]] std::string entities(const std::vector<EntityIndex>& entities) const;
  [[nodiscard]] std::string entity(EntityIndex index) const;
  [[nodiscard]] std::string walk(const Walk& walk) const;
  [[nodiscard]] std::string map(const std::vector<Cluster>& clusters) const;
  [[nodiscard]] std::string glossary() const;
  [[nodiscard]] std::string findings(const Findings& findings) const;
  /// The relations, and then the entities.
  [[nodiscard]] std::string whole() const;

  [[nodiscard]] std::string relations(const std::vector<RelationIndex>& relations) const;
  [[nodiscard]] std::string claims(const std::vector<ClaimIndex>& claims) const;

 private:
  template <typename T, typename Line>
  std::string list(const std::vector<T>& items, Line line) const;

  [[nodiscard]] std::string name(EntityIndex entity) const;
  /// The text, as said by whoever made the claim.
  [[nodiscard]] std::string credited(std::string text, ClaimIndex claim) const;
  [[nodiscard]] std::string relation(RelationIndex index) const;
  [[nodiscard]] std::string disagreement(const Entity& entity) const;

  memory::Engine& engine_;
  const Graph& graph_;
  ShowEntry show_;
  std::size_t limit_;
};

}  // namespace sayso::graph
