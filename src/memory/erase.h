#pragma once

#include <cstddef>
#include <string_view>

#include "memory/scope.h"

namespace sayso::memory {

struct Purged {
  EventId id;
  /// It and its copies: the memories in its project with the same words, and what capture has
  /// kept of sessions that quote it.
  std::size_t memories = 0;
};

/// Erases the text from the log and from every file of the store, and leaves a tombstone.
Purged purge(Engine& engine, const Scope& scope, const Caller& caller, std::string_view id);

}  // namespace sayso::memory
