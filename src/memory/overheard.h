// What hooks overhear of a session, by which the guard judges that session's writes.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "memory/draft.h"
#include "memory/engine.h"
#include "memory/scope.h"
#include "memory/scratch.h"

namespace sayso::memory {

/// A session in a working tree, as Checkout::worktree names it. A write through MCP or the command
/// line has no session's id, and then stands for all that were lately active there.
struct Earshot {
  std::string worktree;
  std::string session;
};

/// Only a session's latest few rows of each type are kept. Their text must be masked already.
class Overheard {
 public:
  /// As it is at `now`: later prompts and commits are not seen.
  Overheard(Scratch& scratch, Earshot earshot, Instant now);

  /// The user's own words in a prompt. Without any, it still marks the start of a turn.
  void add_prompt(std::string_view typed);
  /// As guard::baits_in gives it.
  void add_bait(std::string_view bait);
  void add_commit(std::string_view id);

  /// Those of the last hours that came after `since`, latest first.
  [[nodiscard]] std::vector<std::string> prompts(Instant since = Instant::min());
  [[nodiscard]] std::vector<std::string> baits();
  /// The latest of this turn.
  [[nodiscard]] std::optional<std::string> commit();

  struct Writes {
    std::int64_t in_session = 0;
    std::int64_t in_project = 0;
  };
  /// Records a write of an agent's, and counts those of the day up to it. Without a session's id,
  /// it goes to the session that was last active, if there is one.
  Writes count_write(const ProjectId& project);

 private:
  /// The numbers are stored.
  enum class Row : std::uint8_t { prompt = 1, bait = 2, commit = 3, write = 4 };

  void add(Row row, std::string_view text, int most_kept);
  [[nodiscard]] std::vector<std::string> active_sessions();

  store::sqlite::Database& database_;
  Earshot earshot_;
  Instant now_;
};

/// Calls `work` with what was overheard where and when the draft was said. It is left undone for an
/// import, or if the scratch file is out of reach, which must not cost the write.
void overhear(Engine& engine, const Draft& draft, const std::function<void(Overheard&)>& work);

/// The commit that the draft's session has made in this turn.
[[nodiscard]] std::optional<std::string> commit_just_made(Engine& engine, const Draft& draft);

/// Makes a decision cite that commit, and rest on its message if the scope has that as a passage.
void cite_commit(Engine& engine, const Scope& scope, Draft& draft);

}  // namespace sayso::memory
