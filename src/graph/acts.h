// Changes to the graph. Each is a claim or a proposal, and goes the way of any other.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "graph/graph.h"
#include "memory/proposals.h"

namespace sayso::graph {

/// A claim of one relation. Without a text it says "FROM TYPE TO".
[[nodiscard]] memory::Draft claim_of(log::Edge edge, std::string text);

struct Change {
  /// The claim or proposal.
  recall::Entry entry;
  std::vector<recall::Entry> replaced;
  /// Of a proposal.
  std::optional<memory::Standing> standing;
  /// Lines on what a proposal has done or would do, or on what is unexpected about a claim.
  std::vector<std::string> effect;
};

/// The acts of one caller in one place.
class Editor {
 public:
  Editor(memory::Engine& engine, memory::Place place, memory::Caller caller);

  Change save(memory::Draft draft);
  /// Gives an entity another name. If some other entity has that name, this is a merge.
  Change alias(std::string_view name, std::string_view alias);

  // A user's is carried out, and anyone else's waits for a user. Both throw for a name that no
  // entity has, and Failure::invalid if there is nothing to do.
  /// The others into the first.
  Change merge(const std::vector<std::string>& names, std::string reason);
  Change split(const std::string& name, std::string reason);

 private:
  Change propose(const log::Motion& motion, std::string reason);

  memory::Engine& engine_;
  memory::Place place_;
  memory::Caller caller_;
  memory::Scope scope_;
};

}  // namespace sayso::graph
