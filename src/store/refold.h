// Incremental folding, for any store: a rebuild is this, with every event touched.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "belief/fold.h"

namespace sayso::store {

/// The look-ups with which a store leads from an event to those that bear on it.
class EventGraph {
 public:
  virtual ~EventGraph() = default;

  [[nodiscard]] virtual std::optional<log::Event> event(const EventId& id) = 0;
  [[nodiscard]] virtual std::vector<EventId> linking_to(const EventId& id) = 0;
  [[nodiscard]] virtual std::vector<EventId> on_subject(const ProjectId& project,
                                                        std::string_view subject_key) = 0;
};

using ClusterVisitor = std::function<void(std::span<const log::Event>, const belief::Folded&)>;

/// Folds, once each, the clusters that hold the touched events. A cluster is closed under links and
/// shared subjects, and is one event for most memories.
void fold_clusters(EventGraph& graph, const belief::Registry& registry,
                   std::span<const EventId> touched, const ClusterVisitor& visit);

/// The projects whose memories may fold differently once the registry has applied this event.
[[nodiscard]] std::vector<ProjectId> unsettled_by(const log::Event& event,
                                                  const belief::Registry& registry);

}  // namespace sayso::store
