// The write path: clean, guard, relate, append, fold.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "memory/draft.h"
#include "memory/scope.h"
#include "recall/entry.h"

namespace sayso::memory {

enum class Outcome : std::uint8_t {
  saved,
  restated,  ///< A further attestation of a memory that was there.
  known,     ///< Its source key was there, so nothing was added.
  purged,    ///< These words were erased from the project, so nothing was added.
};

struct Written {
  Outcome outcome{};
  EventId id;  ///< What Store::memory finds it by, unless it was purged.
};

/// Whether this store has erased these words from the project, or from one that it is united with.
[[nodiscard]] bool was_purged(Writer& writer, const ProjectId& project, std::string_view text);
/// Throws Failure::denied for words that were purged.
void require_unpurged(const Written& written);

/// Records who gives the draft, and where.
void attribute(Draft& draft, const Place& place, const Caller& caller);

/// The event for a draft, with its citations and no judgement.
[[nodiscard]] Act saying(const ProjectId& project, const Draft& draft, log::Channel channel);

/// Appends a draft that came through `channel`. Only a user pins. Words that were purged come back
/// only when a user says them anew, never from a source that is read again.
Written write(Writer& writer, const ProjectId& project, const CleanDraft& draft,
              log::Channel channel);

struct Remembered {
  recall::Entry entry;
  bool restated = false;
  /// In other words than the memory had.
  bool reworded = false;
  /// It is the first thing in its project, which may mean that a name was misspelt.
  bool founded = false;
  /// What it supersedes.
  std::vector<recall::Entry> replaced;
  /// What stands in its way: the claim that it challenges, or that had superseded it already.
  std::optional<recall::Entry> overruled_by;
  /// Claims that it may replace or reword, which a user has been asked about.
  std::vector<recall::Entry> doubted;
  std::size_t removals = 0;
};

/// Saves one memory, which is on disk when this returns, and says what became of it.
[[nodiscard]] Remembered remember(Engine& engine, const Place& place, const Caller& caller,
                                  Draft draft);

}  // namespace sayso::memory
