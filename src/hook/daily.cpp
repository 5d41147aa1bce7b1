#include "hook/daily.h"

#include <fmt/format.h>

#include "memory/review.h"
#include "memory/upkeep.h"

namespace sayso::hook {
namespace {

using memory::Scratch;

std::string todays(const Visit& visit, std::string_view mark) {
  return fmt::format("{} {}", mark, format_day(visit.now));
}

bool shows_notices(const Visit& visit) {
  return visit.adapter.reply(visit.event, {.notice = "?"}) != visit.adapter.reply(visit.event, {});
}

void add(std::string& text, std::string_view separator, std::string_view more) {
  text += fmt::format("{}{}", text.empty() ? "" : separator, more);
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
    const std::string block =
        fmt::format("<sayso-review>\nTell the user once: {}\n</sayso-review>", line);
    const bool is_notice = shows_notices(visit);
    const bool fits = is_notice || answer.context.size() + block.size() < recall::kHostLimit;
    if (!fits || !scratch.set_mark_once(mark, visit.now)) return;
    is_notice ? add(answer.notice, " ", "sayso: " + line) : add(answer.context, "\n", block);
  });
}

}  // namespace sayso::hook
