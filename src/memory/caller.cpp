#include "memory/caller.h"

#include "base/error.h"

namespace sayso::memory {

void Caller::require_user(std::string_view act) const {
  if (!is_user()) throw Error(Failure::denied, "only a user can " + std::string(act), kAskTheUser);
}

}  // namespace sayso::memory
