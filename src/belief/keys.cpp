#include "belief/keys.h"

#include <algorithm>
#include <ranges>

#include "belief/reachable.h"

namespace sayso::belief {

void Keys::apply(const log::Event& event) {
  const log::Header& header = event.header;
  if (header.channel < log::Channel::user || !header.operands.other_key) return;
  Ring& ring = rings_[header.actor];
  ring.acts[{header.clock, event.id}] = {header.stream.key, *header.operands.other_key,
                                         header.type == log::EventType::revoke};
  ring.ends.reset();
}

bool Keys::belongs_to(const ActorId& actor, const log::PublicKey& key) const {
  if (log::actor_id(key) == actor) return true;
  const auto ring = rings_.find(actor);
  if (ring == rings_.end()) return false;
  const auto line = reachable(key, [&](const log::PublicKey& enrolled) {
    std::vector<log::PublicKey> sponsors;
    for (const Act& act : std::views::values(ring->second.acts)) {
      if (!act.revokes && act.subject == enrolled) sponsors.push_back(act.signer);
    }
    return sponsors;
  });
  return std::ranges::count(line, actor, log::actor_id) > 0;
}

log::Clock Keys::signs_until(const ActorId& actor, const log::PublicKey& key) const {
  const auto& ends = of(actor);
  if (const auto end = ends.find(key); end != ends.end()) return end->second;
  return log::actor_id(key) == actor ? kForever : log::Clock{};
}

const std::map<log::PublicKey, log::Clock>& Keys::of(const ActorId& actor) const {
  static const std::map<log::PublicKey, log::Clock> none;
  const auto ring = rings_.find(actor);
  if (ring == rings_.end()) return none;
  if (ring->second.ends) return *ring->second.ends;

  auto& ends = ring->second.ends.emplace();
  for (const auto& [turn, act] : ring->second.acts) {
    if (log::actor_id(act.signer) == actor) ends.try_emplace(act.signer, kForever);
    const auto signer = ends.find(act.signer);
    if (signer == ends.end() || signer->second != kForever) continue;
    log::Clock& end = ends.try_emplace(act.subject, kForever).first->second;
    if (act.revokes) end = std::min(end, turn.first);
  }
  return ends;
}

std::size_t Keys::count_acts(const ActorId& actor, const log::PublicKey& key) const {
  const auto ring = rings_.find(actor);
  if (ring == rings_.end()) return 0;
  return std::ranges::count(std::views::values(ring->second.acts), key, &Act::subject);
}

}  // namespace sayso::belief
