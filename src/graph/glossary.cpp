#include "graph/glossary.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "base/order.h"
#include "graph/names.h"
#include "text/ascii.h"
#include "text/unicode.h"

namespace sayso::graph {
namespace {

constexpr std::array kAxes = {Axis::entity, Axis::relation};
constexpr const char* kCategory = "glossary";

std::string subject_prefix(Axis axis) { return fmt::format("{} type ", name_of(axis)); }

}  // namespace

std::string_view name_of(Axis axis) { return axis == Axis::entity ? "entity" : "relation"; }

Axis parse_axis(std::string_view written) {
  for (const Axis axis : kAxes) {
    if (text::comparable(written) == name_of(axis)) return axis;
  }
  throw Error(Failure::usage, "a type is of entities or of relations", "say entity or relation");
}

memory::Draft definition_of(Axis axis, std::string_view type, std::string meaning) {
  const std::string name = type_name(type);
  if (name.empty()) throw Error(Failure::invalid, "the type has no name", "give one");
  return {.statement = {.text = std::move(meaning),
                        .kind = log::Kind::fact,
                        .subject = subject_prefix(axis) + name,
                        .category = kCategory}};
}

std::optional<Term> term_defined_by(const log::Statement& statement) {
  if (statement.category != kCategory) return std::nullopt;
  for (const Axis axis : kAxes) {
    const std::string prefix = subject_prefix(axis);
    if (text::ascii::starts_with_any_case(statement.subject, prefix)) {
      return Term{axis, type_name(statement.subject.substr(prefix.size()))};
    }
  }
  return std::nullopt;
}

std::vector<GlossaryEntry> glossary(const Graph& graph) {
  std::map<Term, GlossaryEntry> by_term;
  for (const auto& [term, claim] : graph.definitions) {
    by_term.try_emplace(term, GlossaryEntry{.definition = claim});
  }
  for (const Entity& entity : graph.entities) {
    if (!entity.type.votes.empty()) ++by_term[{Axis::entity, entity.type.value}].uses;
  }
  for (const Relation& relation : graph.relations) ++by_term[{Axis::relation, relation.type}].uses;

  std::vector<GlossaryEntry> entries;
  entries.reserve(by_term.size());
  for (const auto& [term, entry] : by_term) entries.push_back({term, entry.uses, entry.definition});
  put_heaviest_first(entries, [](const GlossaryEntry& entry) {
    return std::pair(entry.definition.has_value(), entry.uses);
  });

  std::vector<std::string_view> names;
  names.reserve(entries.size());
  for (const GlossaryEntry& entry : entries) names.emplace_back(entry.term.name);
  for (const auto& [earlier, later] : variants_among(names)) {
    entries[later].resembles = entries[earlier].term;
  }
  return entries;
}

}  // namespace sayso::graph
