// Private to this layer.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace sayso::text {

/// Bytes `begin` up to, but not including, `end`.
struct Span {
  std::size_t begin = 0;
  std::size_t end = 0;
};

/// A text as the ASCII that it looks like, one byte a character, without marks and joiners. Secrets
/// are looked for here and cut from the original, which is otherwise left as it was written.
class Skeleton {
 public:
  /// Stands for a character that looks like no ASCII one.
  static constexpr char kOther = '\x7F';

  explicit Skeleton(std::string_view original);

  [[nodiscard]] std::string_view text() const { return text_; }
  [[nodiscard]] Span in_original(Span span) const;

 private:
  std::string text_;
  /// Where each byte, and the end, came from. Empty if the original is ASCII.
  std::vector<std::size_t> origins_;
};

}  // namespace sayso::text
