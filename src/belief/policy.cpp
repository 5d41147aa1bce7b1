#include "belief/policy.h"

namespace sayso::belief {

std::string_view name_of(Policy policy) { return policy == Policy::newest ? "newest" : "ranked"; }

Ruling judge(const Conflict& conflict, Policy policy) {
  using enum Verdict;
  if (policy == Policy::newest) return {supersedes, "the policy is that the newest wins"};
  if (conflict.later_rank > conflict.earlier_rank) return {supersedes, "a higher rank wins"};
  if (conflict.on_users_word) return {supersedes, "the user asked for the later value"};
  if (conflict.later_rank < conflict.earlier_rank) {
    return {challenges, "a lower rank cannot replace a higher one"};
  }
  if (conflict.deliberate)
    return {supersedes, "the later was said in order to replace the earlier"};
  if (conflict.same_author) return {supersedes, "an author's later word wins"};
  return {disputes, "two authors of one rank disagree"};
}

}  // namespace sayso::belief
