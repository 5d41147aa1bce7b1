// How sync went and where it stands, in words. None names a project or quotes a memory.
#pragma once

#include <string>

#include "sync/erasures.h"
#include "sync/round.h"

namespace sayso::sync {

/// Each ends with a line end.
[[nodiscard]] std::string summary(const Round& round);
[[nodiscard]] std::string summary(const Hub& hub);
[[nodiscard]] std::string summary(const Unconfirmed& erasure);
/// A line for each reason, which starts with `lead`. Empty if there are none.
[[nodiscard]] std::string summary(std::string_view lead, const std::vector<Refusal>& refusals);

}  // namespace sayso::sync
