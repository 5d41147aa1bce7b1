#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "convert/chunks.h"
#include "extract/turns.h"
#include "text/clean.h"

// A document's text as the passages that it is kept in, and what a further write makes of them.

namespace sayso::library {

struct Part {
  /// What stands between it and the one before: white space, and any speaker's label.
  std::string lead;
  std::string text;
  /// The role, in a conversation.
  std::string speaker;

  bool operator==(const Part&) const = default;
};

using Parts = std::vector<Part>;

[[nodiscard]] std::string text_of(const Parts& parts);
[[nodiscard]] Parts parts_of(std::vector<convert::Chunk> chunks);
/// Cleans the turns, and leaves out the memories that a middleware has put into them.
[[nodiscard]] Parts parts_of(const std::vector<extract::Turn>& turns, text::CleanOptions options);

/// The conversation with those of the sent parts that it lacks. Clients send all of it, the latest
/// turns or only the new ones, and may have edited some, so nothing is ever taken out.
[[nodiscard]] Parts continued(Parts known, const Parts& sent);

/// The text after a further write under its id. What was sent is known already, or is the whole
/// grown, or the whole edited, or else is to be added at the end.
[[nodiscard]] Parts extended(Parts known, const Parts& sent);

}  // namespace sayso::library
