#include <algorithm>
#include <span>
#include <string>

#include "belief/policy.h"
#include "belief/steps.h"
#include "belief/value.h"

namespace sayso::belief {
namespace {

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

class Court {
 public:
  Court(const Events& events, const Registry& registry, const Pairs& unrelated, Memories& memories)
      : registry_(registry), unrelated_(unrelated) {
    gather_subjects(memories);
    gather_replacements(events, memories);
  }

  void settle() {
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

  void gather_subjects(Memories& memories) {
    std::map<std::pair<std::string_view, ProjectId>, std::vector<Memory*>> subjects;
    for (auto& [id, memory] : memories) {
      const std::string& subject = memory.statement.subject_key;
      if (memory.form != Form::claim || subject.empty()) continue;
      subjects[{subject, scope_of(memory)}].push_back(&memory);
    }
    for (const auto& [subject, claims] : subjects) {
      if (claims.size() > 1) add_contest(claims);
    }
  }

  void gather_replacements(const Events& events, Memories& memories) {
    for (auto& [id, memory] : memories) {
      for (const Attestation& attestation : memory.attestations) {
        // Nobody can borrow the memory's rank, or its pin's, by repeating it.
        if (attestation.channel != memory.lead().channel ||
            attestation.position > memory.lead().position)
          continue;
        const log::Event& event = *events.at(attestation.position.event);
        for (const EventId& target : event.targets(log::Relation::replaces)) {
          const auto replaced = memories.find(target);
          if (replaced != memories.end()) add_replacement(memory, replaced->second);
        }
      }
    }
  }

  void add_replacement(Memory& claim, Memory& replaced) {
    if (claim.form != Form::claim || replaced.form != Form::claim ||
        scope_of(claim) != scope_of(replaced)) {
      return;
    }
    if (deliberate_.emplace(claim.id, replaced.id).second)
      add_contest(std::array{&claim, &replaced});
  }

  /// A person; for anything but their own acts, a person's one host.
  [[nodiscard]] bool same_author(const Attestation& one, const Attestation& other) const {
    return (one.channel >= log::Channel::user || one.origin.agent == other.origin.agent) &&
           registry_.same_person(one.actor, other.actor);
  }

  [[nodiscard]] std::optional<Verdict> verdict(const Rival& first, const Rival& second) const {
    const Memory& earlier = *first.memory;
    const Memory& later = *second.memory;
    const bool overlap = start_of(earlier) < end_of(later) && start_of(later) < end_of(earlier);
    if (!overlap || first.value == second.value || unrelated_.contains({earlier.id, later.id})) {
      return std::nullopt;
    }
    return judge({.earlier_rank = earlier.defence(),
                  .later_rank = later.defence(),
                  .same_author = same_author(earlier.lead(), later.lead()),
                  .deliberate = deliberate_.contains({later.id, earlier.id})});
  }

  void find_superseded(const Contest& contest) const {
    for (auto earlier = contest.begin(); earlier != contest.end(); ++earlier) {
      for (auto later = earlier + 1; later != contest.end(); ++later) {
        if (is_history(*earlier->memory)) break;
        if (would_take_over(*earlier->memory, *later->memory) &&
            verdict(*earlier, *later) == Verdict::supersedes) {
          earlier->memory->superseded = {later->memory->id, scheduled_for(*later->memory)};
        }
      }
    }
  }

  template <typename Apply>
  void each_standing_pair(Verdict wanted, Apply apply) const {
    for (const Contest& contest : contests_) {
      for (auto earlier = contest.begin(); earlier != contest.end(); ++earlier) {
        const auto& superseded = earlier->memory->superseded;
        for (auto later = earlier + 1; later != contest.end(); ++later) {
          const bool gone = superseded && superseded->from <= start_of(*later->memory);
          if (!gone && verdict(*earlier, *later) == wanted) apply(*earlier->memory, *later->memory);
        }
      }
    }
  }

  const Registry& registry_;
  const Pairs& unrelated_;
  Pairs deliberate_;  ///< (replacing, replaced)
  std::vector<Contest> contests_;
};

}  // namespace

void settle_conflicts(const Events& events, const Registry& registry, const Pairs& unrelated,
                      Memories& memories) {
  Court(events, registry, unrelated, memories).settle();
  // Two claims can meet both by subject and by link.
  for (auto& [id, memory] : memories) {
    std::ranges::sort(memory.disputes);
    const auto repeats = std::ranges::unique(memory.disputes);
    memory.disputes.erase(repeats.begin(), repeats.end());
  }
}

}  // namespace sayso::belief
