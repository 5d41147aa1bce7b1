#include "store/refold.h"

#include <set>
#include <string>
#include <utility>

namespace sayso::store {

std::vector<log::Event> gather_cluster(EventGraph& graph, const belief::Registry& registry,
                                       const EventId& start, std::set<EventId>& seen) {
  std::vector<log::Event> cluster;
  std::vector<EventId> waiting{start};
  std::set<std::pair<ProjectId, std::string>> subjects;
  const auto follow = [&](const std::vector<EventId>& ids) {
    waiting.insert(waiting.end(), ids.begin(), ids.end());
  };

  while (!waiting.empty()) {
    const EventId id = waiting.back();
    waiting.pop_back();
    if (!seen.insert(id).second) continue;
    auto event = graph.event(id);
    if (!event) continue;

    follow(graph.linking_to(id));
    for (const log::Link& link : event->header.links) {
      if (!log::is_citation(link.relation)) waiting.push_back(link.target);
    }
    if (event->content && !event->content->statement.subject_key.empty()) {
      const std::string& subject = event->content->statement.subject_key;
      for (const ProjectId& project : registry.scope(event->project())) {
        if (subjects.emplace(project, subject).second) follow(graph.on_subject(project, subject));
      }
    }
    cluster.push_back(std::move(*event));
  }
  return cluster;
}

void fold_clusters(EventGraph& graph, const belief::Registry& registry, belief::Policy policy,
                   std::span<const EventId> touched, const ClusterVisitor& visit) {
  std::set<EventId> seen;
  for (const EventId& id : touched) {
    const std::vector<log::Event> cluster = gather_cluster(graph, registry, id, seen);
    if (!cluster.empty()) visit(cluster, belief::fold(cluster, registry, policy));
  }
}

std::vector<ProjectId> unsettled_by(const log::Event& event, const belief::Registry& registry) {
  using log::EventType;
  const EventType type = event.header.type;
  std::vector<ProjectId> projects;
  if (type == EventType::found || type == EventType::admit) {
    projects = {event.project()};
  } else if (type == EventType::unite || type == EventType::separate) {
    projects = registry.scope(event.project());
    const ProjectId other = event.header.operands.other_project.value_or(event.project());
    for (const ProjectId& project : registry.scope(other)) projects.push_back(project);
  } else if (type == EventType::succeed) {
    for (const auto& [id, project] : registry.projects()) projects.push_back(id);
  }
  return projects;
}

}  // namespace sayso::store
