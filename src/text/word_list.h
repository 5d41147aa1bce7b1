#pragma once

#include <cstddef>
#include <string_view>

namespace sayso::text {

/// A short, constant set of words, written with spaces between them. It costs nothing at start.
class WordList {
 public:
  consteval explicit WordList(std::string_view words) : words_(words) {}

  [[nodiscard]] constexpr bool contains(std::string_view word) const {
    if (word.empty() || word.find(' ') != std::string_view::npos) return false;
    for (auto at = words_.find(word); at != std::string_view::npos;
         at = words_.find(word, at + 1)) {
      if (is_edge(at - 1) && is_edge(at + word.size())) return true;
    }
    return false;
  }

 private:
  [[nodiscard]] constexpr bool is_edge(std::size_t at) const {
    return at >= words_.size() || words_[at] == ' ';
  }

  std::string_view words_;
};

}  // namespace sayso::text
