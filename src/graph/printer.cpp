#include "graph/printer.h"

#include <fmt/format.h>

#include <algorithm>

#include "graph/glossary.h"
#include "graph/notation.h"
#include "memory/entries.h"
#include "text/unicode.h"

namespace sayso::graph {
namespace {

using memory::Standing;

constexpr std::size_t kNameBytes = 120;
constexpr std::size_t kNamesOnALine = 8;
constexpr std::size_t kLinesForAMatch = 4;

std::string cut(std::string_view name) {
  const std::string_view start = text::prefix(name, kNameBytes);
  return fmt::format("{}{}", start, start.size() < name.size() ? "…" : "");
}

/// In quotes, so that a name cannot pass for the start of a claim's line.
std::string in_quotes(std::string_view name) { return '"' + cut(name) + '"'; }

std::string counted(std::size_t number, std::string_view noun) {
  return fmt::format("{} {}{}", number, noun, number == 1 ? "" : "s");
}

template <typename T, typename Name>
std::string on_a_line(const std::vector<T>& items, Name name) {
  std::string line;
  for (const T& item : at_most(kNamesOnALine, items))
    line += (line.empty() ? "" : ", ") + name(item);
  if (items.size() <= kNamesOnALine) return line;
  return fmt::format("{} and {} more", line, items.size() - kNamesOnALine);
}

std::string section(std::string_view title, const std::string& lines) {
  return lines.empty() ? "" : fmt::format("{}:\n{}", title, lines);
}

std::string or_else(const std::string& lines, std::string_view otherwise) {
  return lines.empty() ? fmt::format("{}\n", otherwise) : lines;
}

std::string heading_of(const Change& change) {
  if (change.standing == Standing::accepted) return "Done";
  if (change.standing == Standing::open) return "It waits for the user, in `sayso review`";
  const belief::Status status = change.entry.status;
  if (status == belief::Status::current || status == belief::Status::disputed) return "Saved";
  return fmt::format("Not in force, since its status is {}",
                     change.standing ? memory::name_of(*change.standing) : belief::name_of(status));
}

}  // namespace

std::string summary_of(const Entity& entity) {
  std::string line = in_quotes(entity.name.value);
  if (entity.name.is_contested) line += " (spelling contested)";
  if (!entity.type.value.empty()) {
    line += fmt::format(" ({}{})", cut(entity.type.value),
                        entity.type.is_contested ? ", contested" : "");
  }
  if (!entity.aliases.empty()) line += ", also " + on_a_line(entity.aliases, in_quotes);
  line += ": " + counted(entity.claims.size(), "claim");
  return entity.relations.empty() ? line
                                  : line + ", " + counted(entity.relations.size(), "relation");
}

std::string account_of(const Change& change, ShowEntry show) {
  std::string lines = section(heading_of(change), show(change.entry));
  for (const std::string& line : change.effect) lines += line + "\n";
  std::string replaced;
  for (const recall::Entry& old : at_most(kUsualLimit, change.replaced)) replaced += show(old);
  return lines + section("It replaces", replaced);
}

std::string account_of(memory::Engine& engine, const Matches& matches, ShowEntry show,
                       std::span<const EventId> shown) {
  const Graph& graph = matches.graph;
  const Printer printer(engine, graph, show, kLinesForAMatch);
  std::string lines;
  for (const EntityIndex index : matches.entities) {
    const Entity& entity = graph.entities[index];
    std::vector<ClaimIndex> unseen = entity.claims;
    for (const RelationIndex relation : at_most(kLinesForAMatch, entity.relations)) {
      std::erase(unseen, graph.relations[relation].claims.front());
    }
    std::erase_if(unseen, [&](ClaimIndex claim) {
      return std::ranges::count(shown, graph.claims[claim].id) > 0;
    });
    if (unseen.empty() && !entity.is_given) continue;
    lines +=
        fmt::format("Entity {}{}\n", summary_of(entity), matches.is_partial ? ", or more" : "");
    lines += printer.relations(entity.relations) + printer.claims(unseen);
  }
  return lines;
}

template <typename T, typename Line>
std::string Printer::list(const std::vector<T>& items, Line line) const {
  std::string lines;
  for (const T& item : at_most(limit_, items)) lines += line(item);
  return items.size() <= limit_ ? lines
                                : fmt::format("{}and {} more\n", lines, items.size() - limit_);
}

std::string Printer::entities(const std::vector<EntityIndex>& entities) const {
  const auto line = [&](EntityIndex entity) { return summary_of(graph_.entities[entity]) + "\n"; };
  return or_else(list(entities, line), "There is no such entity.");
}

std::string Printer::entity(EntityIndex index) const {
  const Entity& entity = graph_.entities[index];
  const std::string companions = on_a_line(companions_of(graph_, index), [&](Companion companion) {
    return fmt::format("{} ({})", name(companion.entity), companion.claims);
  });
  return summary_of(entity) + "\n" + section("Declared as", disagreement(entity)) +
         section("Relations", relations(entity.relations)) +
         section("Claims", claims(entity.claims)) +
         (companions.empty() ? "" : "Named beside " + companions + "\n");
}

std::string Printer::walk(const Walk& walk) const {
  std::string lines;
  std::size_t depth = 0;
  for (const Step& step : walk.steps) {
    if (step.depth > depth) lines += fmt::format("At depth {}:\n", ++depth);
    lines += relation(step.by);
  }
  return summary_of(graph_.entities[walk.start]) + "\n" +
         or_else(lines, "No relation leads on from there.") +
         (walk.is_cut ? "and more, past the limit\n" : "");
}

std::string Printer::map(const std::vector<Cluster>& clusters) const {
  const auto line = [&](const Cluster& cluster) {
    const Citation& first = graph_.claims[cluster.claims.front()];
    return fmt::format(
        "{}: {}, such as #{} ({})\n",
        on_a_line(cluster.entities, [&](EntityIndex entity) { return name(entity); }),
        counted(cluster.claims.size(), "claim"), first.id.short_hex(), log::name_of(first.rank));
  };
  return or_else(list(clusters, line), "No claim names that many entities.");
}

std::string Printer::glossary() const {
  const auto term = [](const Term& of) {
    return fmt::format("{} type {}", name_of(of.axis), cut(of.name));
  };
  const auto line = [&](const GlossaryEntry& entry) {
    return fmt::format("{}: {}{}{}\n{}", term(entry.term), counted(entry.uses, "use"),
                       entry.definition ? "" : ", undefined",
                       entry.resembles ? ", much like the " + term(*entry.resembles) : "",
                       entry.definition ? claims({*entry.definition}) : "");
  };
  return or_else(list(graph::glossary(graph_), line), "No type is defined or in use.");
}

std::string Printer::findings(const Findings& findings) const {
  const auto duplicate = [&](const Duplicate& pair) {
    return fmt::format("{} and {}, by {}\n", name(pair.kept), name(pair.other),
                       name_of(pair.likeness));
  };
  const auto summary = [&](EntityIndex entity) { return entities({entity}); };
  const auto disputed = [&](EntityIndex entity) {
    return summary(entity) + disagreement(graph_.entities[entity]);
  };
  return or_else(
      section("May be one entity", list(findings.duplicates, duplicate)) +
          section("Declared in more than one way", list(findings.disagreements, disputed)) +
          section("Never named beside another", list(findings.orphans, summary)) +
          section(fmt::format("Claims that name {} entities or more", kCrowd),
                  claims(findings.crowded)),
      "Nothing in the graph needs attention.");
}

std::string Printer::whole() const {
  const Extract part = extract(graph_, limit_);
  if (part.entities.empty()) return "The graph is empty.\n";
  return section(fmt::format("Relations, {} of {}", part.relations.size(), graph_.relations.size()),
                 relations(part.relations)) +
         section(fmt::format("Entities, {} of {}", part.entities.size(), graph_.entities.size()),
                 entities(part.entities));
}

std::string Printer::relations(const std::vector<RelationIndex>& relations) const {
  return list(relations, [&](RelationIndex index) { return relation(index); });
}

std::string Printer::claims(const std::vector<ClaimIndex>& claims) const {
  return list(claims, [&](ClaimIndex claim) {
    return show_(memory::require_entry(engine_, graph_.claims[claim].id));
  });
}

std::string Printer::name(EntityIndex entity) const { return in_quotes(graph_.name_of(entity)); }

std::string Printer::credited(std::string text, ClaimIndex claim) const {
  recall::Entry entry = memory::require_entry(engine_, graph_.claims[claim].id);
  log::Statement& statement = entry.memory.statement;
  statement.text = std::move(text);
  statement.subject.clear();
  return show_(entry);
}

std::string Printer::relation(RelationIndex index) const {
  const Relation& relation = graph_.relations[index];
  const log::Edge edge{cut(graph_.name_of(relation.from)), cut(relation.type),
                       cut(graph_.name_of(relation.to))};
  return credited(notation_of(edge), relation.claims.front());
}

std::string Printer::disagreement(const Entity& entity) const {
  std::string lines;
  for (const Settled* settled : {&entity.type, &entity.name}) {
    if (settled->votes.size() < 2) continue;
    for (const auto& [value, claim] : settled->votes) {
      lines += credited((settled == &entity.type ? "of type " : "spelt ") + cut(value), claim);
    }
  }
  return lines;
}

}  // namespace sayso::graph
