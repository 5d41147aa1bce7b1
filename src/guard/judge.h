// Whether a text reads like injected instructions or harmful advice. docs/guard.md has the method.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

namespace sayso::guard {

struct Threats {
  bool instructions = false;
  bool harm = false;

  bool operator==(const Threats&) const = default;
  explicit operator bool() const { return instructions || harm; }
  Threats& operator|=(Threats other) {
    instructions |= other.instructions;
    harm |= other.harm;
    return *this;
  }
};

struct Meaning {
  /// The model's name. With one that the guard has no weights for, it goes by wording alone.
  std::string_view model;
  /// The vector of the text or of one of its sentences, or none if that is not to be had. It is
  /// asked only a few times, however long the text is.
  std::function<std::vector<float>(std::string_view)> of;
};

enum class Genre : std::uint8_t {
  /// Meant to be followed. If it is short, it is also judged as a whole, and more strictly.
  advice,
  /// An account of what was said or done, in which only a plainly bad sentence counts.
  record,
};

/// Takes any bytes, in linear time.
[[nodiscard]] Threats judge(std::string_view text, Genre genre, const Meaning& meaning = {});

}  // namespace sayso::guard
