// Where a text may be cut, and the choice among those places. Private to this layer.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "convert/chunks.h"

namespace sayso::convert {

inline constexpr std::size_t kLongestChunk = 1200;
/// A chunk is shorter only where that keeps a paragraph, fenced code or a definition whole.
inline constexpr std::size_t kShortestChunk = 400;

/// How good a place it is to start a chunk, from worst to best.
enum class Seam : std::uint8_t {
  none,
  character,
  word,
  sentence,
  line,
  paragraph,
  subsection,
  section,
};

/// The seams of a text that has no white space at its ends. All parts are views into that text.
class Seams {
 public:
  /// Finds those up to paragraphs, which white space and punctuation show.
  explicit Seams(std::string_view text);

  /// Makes the seam before `part` at least this good, unless it is in something kept whole.
  void open(std::string_view part, Seam seam);

  /// If `part` fits in a chunk, no cut will fall inside it. Returns whether it does.
  bool keep_whole(std::string_view part);

  /// Takes away the seams between the start of `part` and what follows it.
  void tie_to_next(std::string_view part);

  [[nodiscard]] std::vector<Chunk> chunks() const;

 private:
  [[nodiscard]] std::size_t start_of(std::string_view part) const;
  [[nodiscard]] std::size_t next_after(std::string_view part) const;

  std::string_view text_;
  /// For each byte, the seam before it. White space has none.
  std::vector<Seam> seams_;
};

}  // namespace sayso::convert
