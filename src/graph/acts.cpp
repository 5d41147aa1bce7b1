#include "graph/acts.h"

#include <fmt/format.h>

#include <algorithm>

#include "graph/effect.h"
#include "graph/names.h"

namespace sayso::graph {
namespace {

constexpr std::size_t kMostNames = 20;

}  // namespace

memory::Draft claim_of(log::Edge edge, std::string text) {
  edge.type = type_name(edge.type);
  if (text.empty()) {
    std::string verb = edge.type;
    std::ranges::replace(verb, '_', ' ');
    text = fmt::format("{} {} {}", edge.from, verb, edge.to);
  }
  return {
      .statement = {.text = std::move(text), .kind = log::Kind::fact, .edges = {std::move(edge)}}};
}

Editor::Editor(memory::Engine& engine, memory::Place place, memory::Caller caller)
    : engine_(engine),
      place_(std::move(place)),
      caller_(std::move(caller)),
      scope_(memory::scope_of(engine, place_)) {}

Change Editor::save(memory::Draft draft) {
  memory::Remembered saved = memory::remember(engine_, place_, caller_, std::move(draft));
  std::vector<std::string> notes;
  if (saved.founded)
    notes.push_back("It is the first in the new project " + saved.entry.project + ".");
  if (saved.entry.memory.defence() > caller_.channel) {
    notes.emplace_back("The user had said this, so it keeps their entities and relations alone.");
  }
  if (saved.removals > 0) notes.emplace_back("Secrets or private text were taken out first.");
  return {.entry = std::move(saved.entry),
          .replaced = std::move(saved.replaced),
          .effect = std::move(notes)};
}

Change Editor::alias(std::string_view name, std::string_view alias) {
  if (key_of(alias).empty()) throw Error(Failure::invalid, "the alias is empty", "give one");
  const Graph graph = load(engine_, scope_);
  const EntityIndex entity = graph.require(name);
  const std::string& known = graph.name_of(entity);
  if (graph.find(alias)) return merge({known, std::string(alias)}, "");
  return save({.statement = {.text = fmt::format("{} is also called {}", known, alias),
                             .kind = log::Kind::fact,
                             .entities = {{.name = known, .aliases = {std::string(alias)}}}}});
}

Change Editor::merge(const std::vector<std::string>& names, std::string reason) {
  if (names.size() > kMostNames) {
    throw Error(Failure::invalid, fmt::format("there are more than {} names", kMostNames),
                "merge fewer at a time");
  }
  const Graph graph = load(engine_, scope_);
  log::Motion motion{log::Action::merge};
  for (const std::string& name : names) {
    const std::string& known = graph.name_of(graph.require(name));
    if (std::ranges::count(motion.entities, known) == 0) motion.entities.push_back(known);
  }
  if (motion.entities.size() < 2) {
    throw Error(Failure::invalid, "that is only one entity", "name two that differ");
  }
  return propose(motion, std::move(reason));
}

Change Editor::split(const std::string& name, std::string reason) {
  std::ignore = load(engine_, scope_).require(name);
  return propose({log::Action::split, {name}}, std::move(reason));
}

Change Editor::propose(const log::Motion& motion, std::string reason) {
  const Effect effect = effect_of(engine_, scope_, motion);
  if (motion.action == log::Action::split && effect.is_none()) {
    throw Error(Failure::invalid, "nothing was merged with that",
                "name an alias, or an entity that was merged");
  }
  recall::Entry entry = memory::propose(engine_, place_, caller_, motion, std::move(reason));
  const memory::Standing standing =
      memory::standing_of(engine_, engine_.store().memory(entry.memory.id).value());
  // Said again below the user, an accepted proposal would seem to be granted and do nothing.
  if (standing == memory::Standing::accepted) caller_.require_user("redo what a user has undone");
  return {.entry = std::move(entry), .standing = standing, .effect = effect.lines()};
}

}  // namespace sayso::graph
