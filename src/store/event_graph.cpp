#include "store/event_graph.h"

namespace sayso::store {

std::optional<EventId> said_before(EventGraph& graph, const EventId& id) {
  const auto event = graph.event(id);
  if (!event || !event->content) return std::nullopt;
  for (const auto& [relation, target] : event->header.links) {
    if (relation == log::Relation::restates || relation == log::Relation::rewords) return target;
  }
  return std::nullopt;
}

}  // namespace sayso::store
