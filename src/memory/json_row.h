// Reading JSON Lines as people and programs save it. Private to this layer.
#pragma once

#include <cstddef>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <vector>

#include "base/lines.h"
#include "base/time.h"

namespace sayso::memory {

inline constexpr std::size_t kLineLimit = 8 * 1024 * 1024;

/// One object, whose keys are in lower case. Each getter takes its field out, treats null as
/// absent, and throws Failure::invalid for a value of the wrong type.
class Row {
 public:
  /// Throws Failure::invalid unless the current line is a JSON object.
  explicit Row(const Lines& lines);

  [[nodiscard]] bool has(const std::string& key) const { return fields_.contains(key); }
  /// A number counts as its digits. Empty if absent.
  [[nodiscard]] std::string text(const std::string& key);
  /// An array, or one text with commas between the items.
  [[nodiscard]] std::vector<std::string> texts(const std::string& key);
  [[nodiscard]] bool flag(const std::string& key);
  [[nodiscard]] std::optional<Instant> instant(const std::string& key);
  /// The keys that no getter has asked for.
  [[nodiscard]] std::vector<std::string> unread() const;

 private:
  nlohmann::json take(const std::string& key);

  nlohmann::json fields_ = nlohmann::json::object();
};

}  // namespace sayso::memory
