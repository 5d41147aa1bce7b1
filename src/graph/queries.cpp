#include "graph/queries.h"

#include <iterator>
#include <map>
#include <numeric>
#include <set>
#include <sstream>

#include "base/order.h"
#include "graph/names.h"
#include "text/characters.h"
#include "text/unicode.h"

namespace sayso::graph {

std::vector<EntityIndex> find_entities(const Graph& graph, std::string_view query,
                                       std::string_view type) {
  std::istringstream line(text::fold(query));
  const std::set<std::string> words(std::istream_iterator<std::string>(line), {});
  const auto has_the_words = [&](const std::string& name) {
    const std::string folded = text::fold(name);
    return std::ranges::all_of(
        words, [&](const std::string& word) { return folded.find(word) != std::string::npos; });
  };
  const std::string wanted = type_name(type);

  std::vector<EntityIndex> found;
  for (EntityIndex index = 0; index < graph.entities.size(); ++index) {
    const Entity& entity = graph.entities[index];
    if ((wanted.empty() || entity.type.value == wanted) &&
        (has_the_words(entity.name.value) || std::ranges::any_of(entity.aliases, has_the_words))) {
      found.push_back(index);
    }
  }
  return found;
}

std::vector<Companion> companions_of(const Graph& graph, EntityIndex entity) {
  std::map<EntityIndex, std::size_t> counts;
  for (const ClaimIndex claim : graph.entities[entity].claims) {
    for (const EntityIndex other : graph.claims[claim].entities) ++counts[other];
  }
  counts.erase(entity);
  std::vector<Companion> companions;
  companions.reserve(counts.size());
  for (const auto& [other, claims] : counts) companions.push_back({other, claims});
  put_heaviest_first(companions, &Companion::claims);
  return companions;
}

Direction parse_direction(std::string_view written) {
  const std::string word = text::comparable(written);
  if (word.empty() || word == "both") return Direction::both;
  if (word == "out") return Direction::out;
  if (word == "in") return Direction::in;
  throw Error(Failure::usage, "there is no such direction", "say out, in or both");
}

Walk walk(const Graph& graph, EntityIndex start, const Route& route) {
  std::set<std::string> types;
  for (const std::string& type : route.types) types.insert(type_name(type));
  const auto leads_on = [&](const Relation& relation, EntityIndex from) {
    const Direction direction = relation.from == from ? Direction::out : Direction::in;
    return (route.direction == Direction::both || route.direction == direction) &&
           (types.empty() || types.contains(relation.type));
  };

  Walk walked{start};
  std::set<EntityIndex> seen{start};
  for (std::size_t next = 0; next <= walked.steps.size(); ++next) {
    const Step here = next == 0 ? Step{start} : walked.steps[next - 1];
    if (here.depth == route.depth) break;
    for (const RelationIndex index : graph.entities[here.reached].relations) {
      const Relation& relation = graph.relations[index];
      const EntityIndex there = relation.other_than(here.reached);
      if (!leads_on(relation, here.reached) || !seen.insert(there).second) continue;
      walked.is_cut = walked.steps.size() == route.limit;
      if (walked.is_cut) return walked;
      walked.steps.push_back({there, index, here.depth + 1});
    }
  }
  return walked;
}

std::vector<Cluster> clusters_of(const Graph& graph, std::size_t min_size) {
  std::map<std::vector<EntityIndex>, std::vector<ClaimIndex>> by_members;
  for (ClaimIndex claim = 0; claim < graph.claims.size(); ++claim) {
    const std::vector<EntityIndex>& members = graph.claims[claim].entities;
    if (members.size() >= std::max<std::size_t>(min_size, 2)) by_members[members].push_back(claim);
  }
  std::vector<Cluster> clusters;
  clusters.reserve(by_members.size());
  for (auto& [members, claims] : by_members) clusters.push_back({members, std::move(claims)});
  put_heaviest_first(clusters, [](const Cluster& cluster) { return cluster.claims.size(); });
  return clusters;
}

Extract extract(const Graph& graph, std::size_t limit) {
  Extract part{.entities = std::vector<EntityIndex>(graph.entities.size())};
  std::iota(part.entities.begin(), part.entities.end(), 0);
  put_heaviest_first(part.entities,
                     [&](EntityIndex entity) { return graph.entities[entity].is_given; });
  part.entities.resize(std::min(limit, part.entities.size()));

  const std::set<EntityIndex> kept(part.entities.begin(), part.entities.end());
  for (RelationIndex index = 0; index < graph.relations.size(); ++index) {
    if (part.relations.size() == limit) break;
    const Relation& relation = graph.relations[index];
    if (kept.contains(relation.from) && kept.contains(relation.to)) part.relations.push_back(index);
  }
  return part;
}

}  // namespace sayso::graph
