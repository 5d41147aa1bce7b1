#include "gc/wear.h"

#include <algorithm>

#include "memory/usage.h"

namespace sayso::gc {
namespace {

using belief::Memory;
using memory::Surface;
using std::chrono::days;

constexpr std::ptrdiff_t kWorkingDays = 14;
constexpr std::ptrdiff_t kDaysOfAHabit = 3;
constexpr days kHabitTime{90};
/// More than a card considers.
constexpr std::size_t kClaimsOfAKind = 200;

std::vector<memory::Use> record_of(const memory::Home& home) {
  if (!std::filesystem::exists(home.scratch_file())) return {};
  memory::Scratch scratch(home);
  return memory::Uses(scratch).since(Instant::min());
}

}  // namespace

bool is_users(const Memory& memory) {
  return memory.pinned || std::ranges::any_of(memory.attestations, [](const auto& attestation) {
           return attestation.channel >= log::Channel::user;
         });
}

Instant last_heard(const Memory& memory) {
  Instant last = Instant::min();
  for (const belief::Attestation& attestation : memory.attestations) {
    last = std::max({last, attestation.position.at, attestation.position.clock.wall});
  }
  return last;
}

Wear::Wear(memory::Engine& engine) : engine_(engine) {
  const Instant now = engine.now();
  std::map<ProjectId, Days> days_worked;
  for (const memory::Use& use : record_of(engine.home())) {
    if (use.at > now) continue;
    const auto day = std::chrono::floor<days>(use.at);
    days_worked[use.project].insert(day);
    if (use.surface != Surface::card && use.surface != Surface::handoff) {
      days_used_[use.memory].insert(day);
    }
  }
  for (const auto& [project, worked] : days_worked) {
    if (std::ssize(worked) >= kWorkingDays) {
      watched_since_[project] = *std::prev(worked.end(), kWorkingDays);
    }
  }
}

std::ptrdiff_t Wear::days_used_since(const EventId& claim, Instant since) const {
  const auto used = days_used_.find(claim);
  if (used == days_used_.end()) return 0;
  return std::ranges::count_if(used->second, [&](Instant day) { return day >= since; });
}

bool Wear::is_idle(const Memory& claim) const {
  const auto since = watched_since_.find(claim.project);
  return since != watched_since_.end() && last_heard(claim) < since->second &&
         days_used_since(claim.id, since->second) == 0;
}

recall::Habits Wear::habits(const ProjectId& project) const {
  const Instant now = engine_.now();
  recall::Habits habits;
  for (const log::Kind kind : log::kKinds) {
    if (kind == log::Kind::session) continue;
    const store::Selection live{.projects = {project}, .live_at = now, .kind = kind};
    for (const Memory& claim :
         engine_.store().memories(live, store::Order::weightiest, kClaimsOfAKind)) {
      if (days_used_since(claim.id, now - kHabitTime) >= kDaysOfAHabit) {
        habits.reinforced.push_back(claim.id);
      } else if (!is_users(claim) && is_idle(claim)) {
        habits.demoted.push_back(claim.id);
      }
    }
  }
  return habits;
}

}  // namespace sayso::gc
