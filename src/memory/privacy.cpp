#include "memory/privacy.h"

#include <algorithm>

#include "belief/fold.h"
#include "memory/lineage.h"

namespace sayso::memory {
namespace {

using log::EventType;
using log::Relation;

bool has_link(const Act& act, Relation relation) {
  return std::ranges::count(act.links, relation, &log::Link::relation) > 0;
}

/// A claim that repeats, replaces or rests on a private one would give it away.
bool gives_away(const Act& saying, const log::Link& link) {
  if (!log::is_opposition(link.relation)) return link.relation != Relation::extends;
  // A user's verdict for a claim that the team has already must reach the team.
  return !has_link(saying, Relation::restates);
}

}  // namespace

bool is_private(Engine& engine, const EventId& memory) {
  const auto event = engine.store().event(memory);
  return event && event->header.stream.lane == log::Lane::personal;
}

bool is_personal(const Draft& draft) {
  const auto kind = draft.statement.kind;
  return draft.is_private || kind == log::Kind::session ||
         (kind == log::Kind::preference && !draft.is_bulk);
}

belief::Memory without_private(Engine& engine, const belief::Memory& memory) {
  const auto is_personal_event = [](const log::Event& event) {
    return event.header.stream.lane == log::Lane::personal;
  };
  std::vector<log::Event> sayings = sayings_of(engine.store(), memory);
  if (is_private(engine, memory.id) || std::erase_if(sayings, is_personal_event) == 0)
    return memory;
  const belief::Folded folded = belief::fold(sayings, engine.registry());
  const auto shared = std::ranges::find(folded.memories, memory.id, &belief::Memory::id);
  return shared == folded.memories.end() ? memory : *shared;
}

std::vector<Act> keep_private(Engine& engine, Act act) {
  std::vector<log::Link> open;
  std::vector<log::Link> secret;
  for (const log::Link& link : act.links) {
    const bool is_secret = act.lane != log::Lane::personal && is_private(engine, link.target);
    (is_secret ? secret : open).push_back(link);
  }
  std::vector<Act> acts;
  if (!secret.empty()) {
    Act shared = act;
    shared.links = std::move(open);
    if (act.type != EventType::claim && act.type != EventType::passage) {
      const bool stands_alone =
          has_link(shared, Relation::about) && act.type != EventType::unrelate;
      if (stands_alone) acts.push_back(std::move(shared));
    } else if (std::ranges::none_of(secret, [&](auto& link) { return gives_away(act, link); })) {
      return {std::move(shared)};
    }
    act.lane = log::Lane::personal;
  }
  acts.push_back(std::move(act));
  return acts;
}

}  // namespace sayso::memory
