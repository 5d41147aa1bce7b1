#include <algorithm>
#include <span>
#include <string>

#include "belief/steps.h"
#include "belief/value.h"

namespace sayso::belief {
namespace {

using log::Relation;

struct Rival {
  Memory* memory;
  std::string value;
};

/// Claims that may be in conflict with one another, earliest first.
using Contest = std::vector<Rival>;

Instant start_of(const Memory& memory) { return memory.statement.valid_from.value_or(memory.at()); }

Instant end_of(const Memory& memory) {
  return memory.statement.valid_until.value_or(Instant::max());
}

/// Superseded already, rather than from some date.
bool is_history(const Memory& memory) { return memory.superseded && !memory.superseded->from; }

/// The date that a claim was said to take over on, if that was still to come.
std::optional<Instant> scheduled_for(const Memory& claim) {
  return claim.statement.valid_from > claim.at() ? claim.statement.valid_from : std::nullopt;
}

/// A successor that is forgotten or expires revives nothing, but one that is called off before its
/// date never took over. Of several, the first to take over is the one that counts.
bool would_take_over(const Memory& earlier, const Memory& later) {
  const std::optional<Instant> from = scheduled_for(later);
  const bool called_off = later.forgotten && later.forgotten < from;
  return !called_off && (!earlier.superseded || from < earlier.superseded->from);
}

log::Clock given_at(const DatedPairs& pairs, const std::pair<EventId, EventId>& pair) {
  const auto found = pairs.find(pair);
  return found == pairs.end() ? log::Clock{} : found->second;
}

bool can_conflict(const Memory& memory) {
  return memory.form == Form::claim && !memory.is_set_aside();
}

class Court {
 public:
  Court(const Registry& registry, Policy policy, const Acts& acts, Memories& memories)
      : registry_(registry), policy_(policy), acts_(acts), memories_(memories) {}

  Rulings settle(const Events& events) {
    gather_subjects();
    gather_links(events);
    gather_contrasts(events);
    for (const auto& [pair, clock] : acts_.related) add_pair(pair.first, pair.second);

    for (const Contest& contest : contests_) find_superseded(contest);
    for (Contest& contest : contests_) {
      std::erase_if(contest, [](const Rival& rival) {
        return rival.memory->forgotten || is_history(*rival.memory);
      });
    }
    each_standing_pair(Verdict::challenges, [](const Memory& earlier, Memory& later) {
      if (!later.challenges) later.challenges = earlier.id;
    });
    each_standing_pair(Verdict::disputes, [](Memory& earlier, Memory& later) {
      if (earlier.challenges || later.challenges) return;
      earlier.disputes.push_back(later.id);
      later.disputes.push_back(earlier.id);
    });
    return std::move(rulings_);
  }

 private:
  [[nodiscard]] ProjectId scope_of(const Memory& memory) const {
    return registry_.scope(memory.project).front();
  }

  void add_contest(std::span<Memory* const> claims) {
    Contest& contest = contests_.emplace_back();
    for (Memory* claim : claims) contest.push_back({claim, value_of(claim->statement.text)});
    std::ranges::sort(contest, {},
                      [](const Rival& rival) { return rival.memory->lead().position; });
  }

  void gather_subjects() {
    std::map<std::pair<std::string_view, ProjectId>, std::vector<Memory*>> subjects;
    for (auto& [id, memory] : memories_) {
      const std::string& subject = memory.statement.subject_key;
      if (can_conflict(memory) && !subject.empty()) {
        subjects[{subject, scope_of(memory)}].push_back(&memory);
      }
    }
    for (const auto& [subject, claims] : subjects) {
      if (claims.size() > 1) add_contest(claims);
    }
  }

  void gather_links(const Events& events) {
    for (const auto& [id, memory] : memories_) {
      const Attestation& lead = memory.lead();
      for (const Attestation& attestation : memory.attestations) {
        // Nobody can borrow the memory's rank, or its pin's, by repeating it.
        if (attestation.rank() != lead.rank() || attestation.position > lead.position) continue;
        for (const log::Link& link : events.at(attestation.position.event)->header.links) {
          add_link(id, link, attestation);
        }
      }
    }
  }

  void gather_contrasts(const Events& events) {
    for (const auto& [id, event] : events) {
      if (event->header.type != log::EventType::contrast) continue;
      for (const EventId& claim : event->targets(Relation::about)) {
        if (!memories_.contains(claim) || memories_.at(claim).project != event->project()) continue;
        for (const EventId& other : event->targets(Relation::contradicts)) add_pair(claim, other);
      }
    }
  }

  void add_link(const EventId& claim, const log::Link& link, const Attestation& attestation) {
    if (!log::is_opposition(link.relation)) return;
    if (link.relation == Relation::revises) revisions_.emplace(claim, link.target);
    if (link.relation == Relation::replaces || link.relation == Relation::revises) {
      deliberate_.emplace(claim, link.target);
    }
    if (link.relation == Relation::overrules && attestation.rank() >= log::Channel::agent) {
      // A memory's attestations of one rank come in order, so the latest stays.
      overruling_[{claim, link.target}] = attestation.position.clock;
    }
    add_pair(claim, link.target);
  }

  void add_pair(const EventId& one, const EventId& other) {
    if (!memories_.contains(one) || !memories_.contains(other)) return;
    const std::array claims{&memories_.at(one), &memories_.at(other)};
    if (can_conflict(*claims[0]) && can_conflict(*claims[1]) &&
        scope_of(*claims[0]) == scope_of(*claims[1]) && paired_.emplace(one, other).second) {
      add_contest(claims);
    }
  }

  /// A person; for anything but their own acts, a person's one host.
  [[nodiscard]] bool same_author(const Memory& earlier, const Attestation& other) const {
    const Attestation& one = earlier.lead();
    return (one.channel >= log::Channel::user || earlier.endorsed ||
            one.origin.agent == other.origin.agent) &&
           registry_.same_person(one.actor, other.actor);
  }

  /// Only a user's own later verdict undoes their undoing.
  [[nodiscard]] bool are_kept_apart(const EventId& one, const EventId& other) const {
    return acts_.unrelated.contains({one, other}) &&
           given_at(acts_.unrelated, {one, other}) >=
               std::max(given_at(acts_.related, {one, other}),
                        given_at(acts_.related, {other, one}));
  }

  /// Whether the two are in conflict with this verdict. If so, the rule goes on record.
  bool finds(Verdict wanted, const Rival& first, const Rival& second) {
    const Memory& earlier = *first.memory;
    const Memory& later = *second.memory;
    const bool overlap = start_of(earlier) < end_of(later) && start_of(later) < end_of(earlier);
    const std::pair pair(later.id, earlier.id);
    const bool differ = (overlap && first.value != second.value) || revisions_.contains(pair);
    if (!differ || are_kept_apart(earlier.id, later.id)) return false;
    const Ruling ruling =
        judge({.earlier_rank = earlier.defence(),
               .later_rank = later.force(),
               .same_author = same_author(earlier, later.lead()),
               .deliberate = deliberate_.contains(pair) || acts_.related.contains(pair),
               .on_users_word = is_on_users_word(earlier, later)},
              policy_);
    if (ruling.verdict == wanted) rulings_[{earlier.id, later.id}] = ruling.rule;
    return ruling.verdict == wanted;
  }

  /// The word lapses when the earlier claim is said anew, or an agent could go back to the other.
  [[nodiscard]] bool is_on_users_word(const Memory& earlier, const Memory& later) const {
    return !earlier.pinned &&
           earlier.lead().position.clock < given_at(overruling_, {later.id, earlier.id});
  }

  void find_superseded(const Contest& contest) {
    for (auto earlier = contest.begin(); earlier != contest.end(); ++earlier) {
      for (auto later = earlier + 1; later != contest.end(); ++later) {
        if (is_history(*earlier->memory)) break;
        if (would_take_over(*earlier->memory, *later->memory) &&
            finds(Verdict::supersedes, *earlier, *later)) {
          earlier->memory->superseded = {later->memory->id, scheduled_for(*later->memory)};
        }
      }
    }
  }

  template <typename Apply>
  void each_standing_pair(Verdict wanted, Apply apply) {
    for (const Contest& contest : contests_) {
      for (auto earlier = contest.begin(); earlier != contest.end(); ++earlier) {
        const auto& superseded = earlier->memory->superseded;
        for (auto later = earlier + 1; later != contest.end(); ++later) {
          const bool gone = superseded && superseded->from <= start_of(*later->memory);
          if (!gone && finds(wanted, *earlier, *later)) apply(*earlier->memory, *later->memory);
        }
      }
    }
  }

  const Registry& registry_;
  Policy policy_;
  const Acts& acts_;
  Memories& memories_;
  // Each is (claim, what it links to).
  Pairs paired_, deliberate_, revisions_;
  DatedPairs overruling_;
  std::vector<Contest> contests_;
  Rulings rulings_;
};

}  // namespace

Rulings settle_conflicts(const Events& events, const Registry& registry, Policy policy,
                         const Acts& acts, Memories& memories) {
  Rulings rulings = Court(registry, policy, acts, memories).settle(events);
  // Two claims can meet both by subject and by link.
  for (auto& [id, memory] : memories) {
    std::ranges::sort(memory.disputes);
    const auto repeats = std::ranges::unique(memory.disputes);
    memory.disputes.erase(repeats.begin(), repeats.end());
  }
  return rulings;
}

}  // namespace sayso::belief
