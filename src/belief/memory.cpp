#include "belief/memory.h"

#include <algorithm>

namespace sayso::belief {

std::string_view name_of(Status status) {
  switch (status) {
    case Status::current:
      return "current";
    case Status::disputed:
      return "disputed";
    case Status::challenge:
      return "challenge";
    case Status::upcoming:
      return "upcoming";
    case Status::expired:
      return "expired";
    case Status::superseded:
      return "superseded";
    case Status::held:
      return "held";
    case Status::retracted:
      return "retracted";
    case Status::forgotten:
      break;
  }
  return "forgotten";
}

log::Kind Memory::kind() const {
  const auto* known = std::ranges::find(log::kKinds, statement.kind.value_or(log::Kind::note));
  return known == log::kKinds.end() ? log::Kind::note : *known;
}

std::string_view Memory::kind_name() const {
  if (form == Form::claim) return log::name_of(kind());
  if (form == Form::record) return "record";
  return form == Form::passage ? "passage" : "proposal";
}

std::vector<std::string> Memory::refs() const {
  std::vector<std::string> refs;
  for (const Attestation& attestation : attestations) {
    if (!attestation.origin.ref.empty()) refs.push_back(attestation.origin.ref);
  }
  std::ranges::sort(refs);
  refs.erase(std::ranges::unique(refs).begin(), refs.end());
  return refs;
}

Instant Memory::live_from() const { return statement.valid_from.value_or(Instant::min()); }

Instant Memory::live_until() const {
  if (forgotten || challenges || is_set_aside()) return Instant::min();
  const Instant end = statement.valid_until.value_or(Instant::max());
  return superseded ? std::min(end, superseded->from.value_or(Instant::min())) : end;
}

Status Memory::status(Instant now) const {
  if (forgotten) return Status::forgotten;
  if (retracted) return Status::retracted;
  if (held) return now < held->since + kHoldTime ? Status::held : Status::expired;
  if (superseded && superseded->from.value_or(now) <= now) return Status::superseded;
  if (statement.valid_until && *statement.valid_until <= now) return Status::expired;
  if (challenges) return Status::challenge;
  if (now < live_from()) return Status::upcoming;
  return disputes.empty() ? Status::current : Status::disputed;
}

}  // namespace sayso::belief
