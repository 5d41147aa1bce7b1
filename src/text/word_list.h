#pragma once

#include <cstddef>
#include <string_view>

namespace sayso::text {

/// Whether `word` is one of those that `separator` parts in `list`.
[[nodiscard]] constexpr bool is_listed(std::string_view word, std::string_view list,
                                       char separator) {
  constexpr auto kNone = std::string_view::npos;
  if (word.empty() || word.find(separator) != kNone) return false;
  const auto is_edge = [&](std::size_t at) { return at >= list.size() || list[at] == separator; };
  for (auto at = list.find(word); at != kNone; at = list.find(word, at + 1)) {
    if (is_edge(at - 1) && is_edge(at + word.size())) return true;
  }
  return false;
}

/// A short, constant set of words, written with spaces between them. It costs nothing at start.
class WordList {
 public:
  consteval explicit WordList(std::string_view words) : words_(words) {}

  [[nodiscard]] constexpr bool contains(std::string_view word) const {
    return is_listed(word, words_, ' ');
  }

 private:
  std::string_view words_;
};

}  // namespace sayso::text
