#pragma once

#include <string>
#include <string_view>
#include <vector>

// A document's text in pieces of a size that suits both an embedder and a reader.

namespace sayso::convert {

/// The leads and texts of a text's chunks, one after another, are that text again.
struct Chunk {
  /// The white space between it and the one before.
  std::string lead;
  /// Never empty, and with no white space at either end.
  std::string text;

  bool operator==(const Chunk&) const = default;
};

/// Splits plain text or Markdown, as text::clean gives it. An edit changes only the chunks near it.
[[nodiscard]] std::vector<Chunk> split_prose(std::string_view text);

}  // namespace sayso::convert
