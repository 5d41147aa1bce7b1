#include "sync/aside.h"

#include <algorithm>
#include <array>

namespace sayso::sync {
namespace {

constexpr Shelf<EventId, SetAside> kSetAside("set aside ");
constexpr std::size_t kMostKept = 100;
constexpr std::chrono::days kKeptFor{30};

struct Wording {
  Refusal refusal;
  std::string_view name;
  std::string_view clause;
};

constexpr std::array kWordings = {
    Wording{Refusal::forged, "forged", "it is not as its author signed it"},
    Wording{Refusal::unshared, "unshared", "its project is not shared between the two machines"},
    Wording{Refusal::unadmitted, "unadmitted", "its author had no right to write it"},
    Wording{Refusal::malformed, "malformed", "it is not as sayso writes events"},
    Wording{Refusal::early, "early", "it is dated more than a day ahead, and waits"},
    Wording{Refusal::too_new, "too_new", "it takes a later release to read"}};

/// A reason from a later release reads as the last.
const Wording& wording_for(Refusal refusal) {
  return *std::ranges::find(kWordings.begin(), kWordings.end() - 1, refusal, &Wording::refusal);
}

bool has_lapsed(const SetAside& aside, Instant now) { return aside.at + kKeptFor < now; }

}  // namespace

std::string_view wording_of(Refusal refusal) { return wording_for(refusal).clause; }

std::string_view name_of(Refusal refusal) { return wording_for(refusal).name; }

std::map<EventId, SetAside> events_set_aside(Engine& engine) {
  std::map<EventId, SetAside> events = kSetAside.all(engine.store());
  std::erase_if(events, [&](const auto& entry) { return has_lapsed(entry.second, engine.now()); });
  return events;
}

Siding::Siding(Writer& writer) : writer_(writer) {
  for (const auto& [id, aside] : kSetAside.all(writer.engine().store())) {
    events_.emplace(id, aside);
    if (has_lapsed(aside, writer.engine().now())) remove(id);
  }
}

void Siding::add(const EventId& id, Refusal refusal, const ActorId& sender) {
  if (events_.size() >= kMostKept && !events_.contains(id)) return;
  kSetAside.put(writer_.transaction(), id, events_[id] = {refusal, sender, writer_.engine().now()});
}

void Siding::remove(const EventId& id) {
  if (events_.erase(id) > 0) kSetAside.remove(writer_.transaction(), id);
}

}  // namespace sayso::sync
