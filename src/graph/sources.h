// All that a graph is made from.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "graph/graph.h"

namespace sayso::graph {

/// What the graph needs of a live claim.
struct Claim {
  EventId id;
  log::Channel rank{};
  /// Of the attestation that speaks for it.
  belief::Position position;
  log::Clock first_recorded;
  std::vector<Named> names;
  std::vector<log::Edge> edges;
  std::optional<Term> defines;
};

/// A merge or split, on one occasion on which a user accepted it.
struct Decision {
  belief::Position position;
  log::Motion motion;
};

/// Nothing depends on the order of any list.
struct Sources {
  std::vector<Claim> claims;
  std::vector<Decision> decisions;
  /// The merges that are open, held or refused.
  std::vector<log::Motion> asked;
  /// Names that claims may use which were not read.
  std::vector<std::string> unread;
};

/// Pure.
[[nodiscard]] Graph build(Sources sources);

[[nodiscard]] store::Selection live_claims(memory::Engine& engine, const memory::Scope& scope);
/// Adds a live claim, unless it says nothing to the graph or the project's own claim shadows it.
void add_claim(memory::Engine& engine, const memory::Scope& scope, belief::Memory claim,
               Sources& sources);
void add_proposals(memory::Engine& engine, const memory::Scope& scope, Sources& sources);

}  // namespace sayso::graph
