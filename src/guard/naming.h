// Whether a person has asked for the value that an agent's claim gives.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace sayso::guard {

/// The value is what the claim's first clause has and the old claim lacks. Of the prompts, latest
/// first, the first that has all of it decides. Errs towards no: a question, a doubt, a refusal or
/// a mere mention is no wish.
[[nodiscard]] bool is_wished_for(std::string_view claim, std::string_view old_claim,
                                 std::span<const std::string> prompts);

}  // namespace sayso::guard
