#include "hook/daily.h"

#include <fmt/format.h>

#include "hook/announce.h"
#include "memory/review.h"
#include "memory/upkeep.h"

namespace sayso::hook {
namespace {

using memory::Scratch;

std::string todays(const Visit& visit, std::string_view mark) {
  return fmt::format("{} {}", mark, format_day(visit.now));
}

}  // namespace

void start_daily_upkeep(Visit& visit) {
  if (!visit.settings.daily_gc || !visit.settings.background) return;
  visit.with_scratch([&](Scratch& scratch) {
    if (scratch.set_mark_once(todays(visit, "upkeep"), visit.now)) {
      memory::start_upkeep(visit.settings);
    }
  });
}

void announce_review(Visit& visit, hosts::Answer& answer) {
  const std::string mark = todays(visit, "announced");
  visit.with_scratch([&](Scratch& scratch) {
    if (scratch.mark(mark)) return;
    const std::size_t waiting = memory::count_waiting(visit.engine(), visit.scope());
    if (waiting == 0) return;
    const std::string line = fmt::format("{} {} for review: run `sayso review` in a terminal.",
                                         waiting, waiting == 1 ? "item waits" : "items wait");
    hosts::Answer longer = answer;
    if (announce(visit, "review", line, longer) && scratch.set_mark_once(mark, visit.now)) {
      answer = std::move(longer);
    }
  });
}

}  // namespace sayso::hook
