#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "convert/chunks.h"
#include "convert/workshop.h"
#include "log/records.h"
#include "text/clean.h"

// From a file's bytes to its text.

namespace sayso::convert {

/// No document gives more text than this.
inline constexpr std::size_t kMostText = std::size_t{8} << 20;

/// Its bytes count for more than its name and type, which may be empty or wrong.
struct Source {
  std::string_view bytes;
  std::string name;
  std::string media_type;
};

struct Converted {
  log::Medium medium{};
  /// Empty unless the file has one of its own.
  std::string title;
  /// Of the cleaned text. Never none.
  std::vector<Chunk> chunks;
};

/// Throws an Error that says why it cannot be read, or which program is missing.
[[nodiscard]] Converted read_document(const Source& source, const Workshop& workshop,
                                      text::CleanOptions options);

/// For cleaned text that was filed under a path. It is split at its definitions if the path is that
/// of source code and ctags is installed, and otherwise as prose.
[[nodiscard]] std::vector<Chunk> split_filed_text(std::string_view text, std::string_view path,
                                                  const Workshop& workshop);

}  // namespace sayso::convert
