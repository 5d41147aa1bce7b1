#pragma once

#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "log/content.h"

namespace sayso::memory {

/// Texts to look for literally, but for letter case and the width of spaces.
class Phrases {
 public:
  /// Does nothing if it has fewer than `shortest` bytes.
  void add(std::string_view phrase, std::size_t shortest = 1);

  [[nodiscard]] bool empty() const { return phrases_.empty(); }
  /// Takes any bytes.
  [[nodiscard]] bool any_in(std::string_view text) const;
  /// The name of the first field that has any.
  [[nodiscard]] std::optional<std::string_view> field_in(const log::Content& content) const;

 private:
  std::set<std::string> phrases_;
};

/// A text as phrases are looked for in it.
[[nodiscard]] std::string searchable(std::string_view text);

}  // namespace sayso::memory
