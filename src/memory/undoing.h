// A user's undoing of what sayso made of their words: links, and directives.
#pragma once

#include <string_view>
#include <vector>

#include "memory/scope.h"
#include "recall/entry.h"

namespace sayso::memory {

/// Undoes, for good, every link between a claim and another claim or one of its own wordings. With
/// no other, undoes the links that were made when it was last said. Returns all that it has parted.
std::vector<recall::Entry> unlink(Engine& engine, const Scope& scope, const Caller& caller,
                                  std::string_view id, std::string_view other);

struct Undone {
  std::vector<recall::Entry> directives;
  /// What they had replaced, and now holds again.
  std::vector<recall::Entry> revived;
};

/// Takes back the directives of the latest prompt whose directives still hold.
[[nodiscard]] Undone undo(Engine& engine, const Scope& scope, const Caller& caller);

}  // namespace sayso::memory
