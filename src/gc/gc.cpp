#include "gc/gc.h"

#include <algorithm>

#include "gc/expiry.h"
#include "gc/merges.h"
#include "memory/entries.h"
#include "memory/faults.h"
#include "memory/habits.h"
#include "memory/proposals.h"
#include "memory/scratch.h"

namespace sayso::gc {
namespace {

using belief::Memory;
using memory::Engine;

class Collector {
 public:
  Collector(Engine& engine, Mode mode)
      : engine_(engine),
        mode_(mode),
        wear_(engine),
        report_{.expiry_resumes = pause_after_jump(engine)} {}

  void visit(const ProjectId& project) {
    // Only a user's own act writes to the global project.
    const bool may_write = !engine_.registry().is_global(project);
    const recall::Habits habits = wear_.habits(project);
    const auto motions = may_write ? find_merges(engine_, project) : std::vector<log::Motion>{};

    std::optional<memory::Writer> writer;
    if (mode_ == Mode::for_real) writer.emplace(engine_);
    const Expiry expiry =
        may_write && !report_.expiry_resumes ? find_expiry(engine_, project, wear_) : Expiry{};
    tell(habits, motions, expiry);
    if (!writer) return;

    expire(*writer, expiry);
    for (const log::Motion& motion : motions) memory::suggest(*writer, project, motion);
    memory::adopt_habits(*writer, project, habits);
    note_clock(*writer);
    writer->commit();
  }

  [[nodiscard]] Report finish() { return std::move(report_); }

 private:
  void tell(const recall::Habits& habits, const std::vector<log::Motion>& motions,
            const Expiry& expiry) {
    std::ranges::transform(expiry.lapsed, std::back_inserter(report_.lapsed), &Memory::id);
    std::ranges::transform(expiry.erasable, std::back_inserter(report_.erased), &Memory::id);
    std::ranges::move(memory::describe(engine_, expiry.outworn),
                      std::back_inserter(report_.expired));
    std::ranges::copy(motions, std::back_inserter(report_.suggested));
    std::ranges::copy(habits.demoted, std::back_inserter(report_.demoted));
    std::ranges::copy(habits.reinforced, std::back_inserter(report_.reinforced));
  }

  Engine& engine_;
  Mode mode_;
  Wear wear_;
  Report report_;
};

Report collect_in(Engine& engine, const memory::Scope& scope, Mode mode) {
  Collector collector(engine, mode);
  for (const ProjectId& project : scope.visible) collector.visit(project);
  return collector.finish();
}

std::vector<recall::Entry> find_stale(Engine& engine, const memory::Scope& scope) {
  std::vector<recall::Entry> stale;
  engine.store().each_memory(
      {.projects = scope.visible, .live_at = engine.now(), .form = belief::Form::claim},
      store::Order::newest, [&](Memory claim) {
        if (claim.lead().origin.sightings.empty()) return true;
        recall::Entry entry = memory::describe(engine, std::move(claim));
        if (!entry.stale.empty()) stale.push_back(std::move(entry));
        return true;
      });
  return stale;
}

}  // namespace

Report collect(Engine& engine, const memory::Scope& scope, Mode mode) {
  if (!engine.actor()) return {};
  Report report = collect_in(engine, scope, mode);
  report.stale = find_stale(engine, scope);
  return report;
}

void collect_daily(Engine& engine) try {
  const Instant now = engine.now();
  if (engine.settings().daily_gc && engine.actor() &&
      memory::Scratch(engine.home()).set_mark_once("gc " + format_day(now), now)) {
    collect_in(engine, memory::all_projects(engine), Mode::for_real);
  }
} catch (const std::exception& error) {
  memory::note_fault(engine.home(), engine.now(), std::string("gc: ") + error.what());
  throw;
}

}  // namespace sayso::gc
