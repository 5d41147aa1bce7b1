#include "sync/report.h"

#include <fmt/format.h>

#include <map>

#include "sync/aside.h"

namespace sayso::sync {

std::string summary(std::string_view lead, const std::vector<Refusal>& refusals) {
  std::map<Refusal, std::size_t> counts;
  for (const Refusal refusal : refusals) ++counts[refusal];
  std::string lines;
  for (const auto& [refusal, count] : counts) {
    lines += fmt::format("{} {}: {}.\n", lead, count, wording_of(refusal));
  }
  return lines;
}

std::string summary(const Round& round) {
  std::string lines = round.hub.address + ": ";
  if (round.received.taken + round.sent.taken > 0) {
    lines +=
        fmt::format("events received: {}, sent: {}.\n", round.received.taken, round.sent.taken);
  } else {
    lines += round.failure ? "no sync.\n" : "nothing new.\n";
  }
  lines += summary("  Set aside here,", round.received.refusals);
  lines += summary("  Set aside by the hub,", round.sent.refusals);
  return round.failure ? lines + fmt::format("  It stopped: {}\n", round.failure->what()) : lines;
}

std::string summary(const Hub& hub) {
  return fmt::format("{}  {}{}\n", hub.address,
                     hub.synced ? "synced " + format_instant(*hub.synced) : "never synced",
                     hub.trouble.empty() ? "" : "; the last try failed: " + hub.trouble);
}

std::string summary(const Unconfirmed& erasure) {
  std::vector<std::string> machines;
  machines.reserve(erasure.machines.size());
  for (const Machine& machine : erasure.machines) {
    machines.push_back(
        fmt::format("{} of {}{}", machine.peer.key.short_hex(),
                    machine.name.empty() ? machine.peer.actor.short_hex() : machine.name,
                    machine.is_removed ? " (removed, so it never will)" : ""));
  }
  return fmt::format("{}, purged {}: not confirmed by machine {}\n", erasure.memory.short_hex(),
                     format_day(erasure.purged), fmt::join(machines, ", "));
}

}  // namespace sayso::sync
