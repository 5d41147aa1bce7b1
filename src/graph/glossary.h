// What the types mean. A definition is a claim on the subject "relation type depends_on" in the
// category "glossary", so it is replaced, disputed and forgotten like any other.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "graph/graph.h"
#include "memory/draft.h"

namespace sayso::graph {

[[nodiscard]] std::string_view name_of(Axis axis);
/// Throws Failure::usage.
[[nodiscard]] Axis parse_axis(std::string_view written);

/// Throws Failure::invalid for a type with no name.
[[nodiscard]] memory::Draft definition_of(Axis axis, std::string_view type, std::string meaning);
[[nodiscard]] std::optional<Term> term_defined_by(const log::Statement& statement);

struct GlossaryEntry {
  Term term;
  /// How many entities or relations have been given the type.
  std::size_t uses = 0;
  /// The weightiest. A type without one is a suggestion to define it.
  std::optional<ClaimIndex> definition;
  /// An earlier entry that it may be a slip for: in other separators or number, or on the other
  /// axis.
  std::optional<Term> resembles;
};

/// The types that are defined or in use: those that are defined first, and then the most used.
[[nodiscard]] std::vector<GlossaryEntry> glossary(const Graph& graph);

}  // namespace sayso::graph
