#include "belief/policy.h"

namespace sayso::belief {

Verdict judge(const Conflict& conflict) {
  if (conflict.later_rank > conflict.earlier_rank) return Verdict::supersedes;
  if (conflict.later_rank < conflict.earlier_rank) return Verdict::challenges;
  return conflict.same_author || conflict.deliberate ? Verdict::supersedes : Verdict::disputes;
}

}  // namespace sayso::belief
