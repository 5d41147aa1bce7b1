#include "memory/habits.h"

#include <algorithm>

#include "log/fields.h"

namespace sayso::memory {
namespace {

using recall::Habits;

struct Schedule {
  Instant change;
  Habits before;
  Habits after;

  [[nodiscard]] const Habits& at(Instant now) const { return now < change ? before : after; }
};

struct ScheduleFields {
  void operator()(auto& schedule, auto field) const {
    field(1, schedule.change);
    field(2, schedule.before.reinforced);
    field(3, schedule.before.demoted);
    field(4, schedule.after.reinforced);
    field(5, schedule.after.demoted);
  }
};

using ScheduleCodec = log::RecordCodec<Schedule, ScheduleFields>;

std::string local_name(const ProjectId& project) { return "habits " + project.hex(); }

Schedule schedule_of(Engine& engine, const ProjectId& project) {
  const auto bytes = engine.store().local(local_name(project));
  return bytes ? ScheduleCodec::decode(*bytes) : Schedule{};
}

}  // namespace

Habits habits_in(Engine& engine, const Scope& scope) {
  if (engine.vantage().moment()) return {};
  Habits all;
  for (const ProjectId& project : scope.visible) {
    const Habits habits = schedule_of(engine, project).at(engine.now());
    std::ranges::copy(habits.reinforced, std::back_inserter(all.reinforced));
    std::ranges::copy(habits.demoted, std::back_inserter(all.demoted));
  }
  std::ranges::sort(all.reinforced);
  std::ranges::sort(all.demoted);
  return all;
}

void adopt_habits(Writer& writer, const ProjectId& project, const Habits& habits) {
  using std::chrono::days;
  const Instant now = writer.engine().now();
  const Schedule schedule{.change = std::chrono::floor<days>(now) + days{1},
                          .before = schedule_of(writer.engine(), project).at(now),
                          .after = habits};
  writer.transaction().set_local(local_name(project), ScheduleCodec::encode(schedule));
}

}  // namespace sayso::memory
