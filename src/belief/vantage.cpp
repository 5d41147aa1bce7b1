#include "belief/vantage.h"

#include <algorithm>

#include "belief/steps.h"

namespace sayso::belief {
namespace {

using log::EventType;

/// Nothing for a correction, which says that things never were as they seemed.
std::optional<Instant> in_force_from(const log::Event& event) {
  const EventType type = event.header.type;
  if (is_saying(event) && event.content) {
    return event.content->statement.valid_from.value_or(event.at());
  }
  const bool is_dated = is_saying(event) || type == EventType::forget || type == EventType::pin ||
                        type == EventType::unpin;
  return is_dated ? std::optional(event.at()) : std::nullopt;
}

bool is_seen(const log::Event& event, const Vantage& vantage) {
  const EventType type = event.header.type;
  if (vantage.heeds_retractions && (type == EventType::retract || type == EventType::release))
    return true;
  return (!vantage.as_of || event.header.clock.wall <= *vantage.as_of) &&
         (!vantage.valid_at || in_force_from(event) <= vantage.valid_at);
}

}  // namespace

Events seen_from(const Vantage& vantage, const Events& events) {
  const auto sees = [&](const EventId& id) {
    const auto found = events.find(id);
    return found != events.end() && is_seen(*found->second, vantage);
  };
  Events seen;
  for (const auto& [id, event] : events) {
    // A tombstone stands in for the claim that it erased, and a hold must never lag behind its.
    const bool goes_with_target =
        event->header.type == EventType::tombstone || event->header.type == EventType::hold;
    if (goes_with_target ? std::ranges::any_of(event->targets(log::Relation::about), sees)
                         : is_seen(*event, vantage)) {
      seen.emplace_hint(seen.end(), id, event);
    }
  }
  return seen;
}

}  // namespace sayso::belief
