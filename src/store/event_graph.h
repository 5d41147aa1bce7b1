#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "log/event.h"

namespace sayso::store {

/// The look-ups with which a store leads from an event to those that bear on it. They see every
/// appended event at once.
class EventGraph {
 public:
  virtual ~EventGraph() = default;

  [[nodiscard]] virtual std::optional<log::Event> event(const EventId& id) = 0;
  /// By a link that is no citation.
  [[nodiscard]] virtual std::vector<EventId> linking_to(const EventId& id) = 0;
  [[nodiscard]] virtual std::vector<EventId> on_subject(const ProjectId& project,
                                                        std::string_view subject_key) = 0;
};

/// The event that this one restates or rewords.
[[nodiscard]] std::optional<EventId> said_before(EventGraph& graph, const EventId& id);

}  // namespace sayso::store
