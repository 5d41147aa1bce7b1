#include "hook/announce.h"

#include <fmt/format.h>

#include "team/file.h"
#include "team/trust.h"

namespace sayso::hook {
namespace {

bool shows_notices(const Visit& visit) {
  return visit.adapter.reply(visit.event, {.notice = "?"}) != visit.adapter.reply(visit.event, {});
}

void add(std::string& text, std::string_view separator, std::string_view more) {
  text += fmt::format("{}{}", text.empty() ? "" : separator, more);
}

}  // namespace

bool announce(const Visit& visit, std::string_view topic, std::string_view line,
              hosts::Answer& answer) {
  if (shows_notices(visit)) {
    add(answer.notice, " ", fmt::format("sayso: {}", line));
    return true;
  }
  const std::string block =
      fmt::format("<sayso-{0}>\nTell the user once: {1}\n</sayso-{0}>", topic, line);
  const bool fits = answer.context.size() + block.size() < recall::kHostLimit;
  if (fits) add(answer.context, "\n", block);
  return fits;
}

void announce_team_file(Visit& visit, hosts::Answer& answer) {
  const Path file = visit.checkout().top / team::kFileName;
  if (!team::is_taken(file) || !team::awaits_review(visit.engine(), visit.scope(), file)) return;
  announce(visit, "team",
           fmt::format("{} is new or has changed: run `sayso trust` in a terminal to review it.",
                       team::kFileName),
           answer);
}

}  // namespace sayso::hook
