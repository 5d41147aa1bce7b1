// Private to this layer.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace sayso::relate {

/// What stands between spaces. Unlike the words of search, it keeps every sign that could matter:
/// "-f", ">=", "acme://".
struct Token {
  std::string folded;
  /// Its capitals, digits, signs or backticks show that it is no ordinary word.
  bool is_name = false;
  bool is_number = false;
};

/// The parts of a text between its commas and stops, none of them empty. A unit is apart
/// from its number, an ending from its word ("'te"), and ":" and "=" are tokens.
[[nodiscard]] std::vector<std::vector<Token>> split_phrases(std::string_view text);

}  // namespace sayso::relate
