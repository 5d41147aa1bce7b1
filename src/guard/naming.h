// Whether a person has asked for the value that an agent's claim gives.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace sayso::guard {

struct Claim {
  /// May be empty.
  std::string_view subject;
  std::string_view text;
};

/// The value is what the claim's first clause has and the old claim lacks. Of the prompts, latest
/// first, the first that has all of it decides. Errs towards no: a question, a doubt, a refusal, a
/// mere mention or a wish about something else does not count. docs/guard.md has the rules.
[[nodiscard]] bool is_wished_for(Claim claim, Claim old_claim,
                                 std::span<const std::string> prompts);

}  // namespace sayso::guard
