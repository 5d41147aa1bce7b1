// What the record of uses says of claims. Private to this layer.
#pragma once

#include <map>
#include <set>

#include "memory/engine.h"
#include "recall/card.h"

namespace sayso::gc {

/// Whether a user has said or pinned it, whatever rank it now has.
[[nodiscard]] bool is_users(const belief::Memory& memory);

/// A use is a fetch, or a push for a prompt, file, command or failure. The card, which comes
/// unasked, only shows that somebody worked in a project on that day.
class Wear {
 public:
  /// The engine must outlive it.
  explicit Wear(memory::Engine& engine);

  /// Whether it was neither used nor said in its project's latest working days. So nothing is idle
  /// for a holiday, a wrong clock or a record that has only just begun.
  [[nodiscard]] bool is_idle(const belief::Memory& claim) const;

  /// Of the project's claims that could be on a card.
  [[nodiscard]] recall::Habits habits(const ProjectId& project) const;

 private:
  using Days = std::set<std::chrono::sys_days>;

  [[nodiscard]] std::ptrdiff_t days_used_since(const EventId& claim, Instant since) const;

  memory::Engine& engine_;
  std::map<EventId, Days> days_used_;
  /// For each project that has had enough working days, the first of the latest ones.
  std::map<ProjectId, Instant> watched_since_;
};

/// When it was last said, or when that was recorded if it came late.
[[nodiscard]] Instant last_heard(const belief::Memory& memory);

}  // namespace sayso::gc
