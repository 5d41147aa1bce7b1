// Conversations that applications send as one text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace sayso::extract {

struct Turn {
  /// "user", "assistant", "system" or "tool".
  std::string role;
  std::string text;
};

/// The turns of a text that opens with a label such as "User:" or "[assistant]". Otherwise none.
[[nodiscard]] std::vector<Turn> split_turns(std::string_view text);

}  // namespace sayso::extract
