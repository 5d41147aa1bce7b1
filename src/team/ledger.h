// What this machine knows of a project's team file. It holds hashes and ids and no text, and is
// never exported or synced.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "memory/scope.h"
#include "team/sheet.h"

namespace sayso::team {

/// The letters are stored.
enum class Standing : char {
  written = 'w',    ///< It says a claim that was here already.
  trusted = 't',    ///< It was reviewed, and brought an attestation.
  dropped = 'd',    ///< It was one of those, and its removal has been reviewed.
  withdrawn = 'x',  ///< It was one of those, and an export here has taken it out.
};

struct Note {
  Standing standing{};
  Instant since;
  /// The attestation that the line brought, or that spoke for the claim when it was written.
  EventId saying;

  bool operator==(const Note&) const = default;

  [[nodiscard]] bool is_in_file() const {
    return standing == Standing::written || standing == Standing::trusted;
  }
};

/// A note on each line that is not news.
class Ledger {
 public:
  /// Changes go into the writer's transaction. The notes on what has been purged are dropped.
  Ledger(memory::Writer& writer, const ProjectId& project);

  [[nodiscard]] const std::map<LineKey, Note>& notes() const { return notes_; }
  /// Nothing unless the line is taken to be in the file.
  [[nodiscard]] std::optional<Note> find(const LineKey& key) const;

  void put(const LineKey& key, Standing standing, const EventId& saying);

  /// Records where the file is, and which bytes of it need no review, if any do not.
  void settle(const Path& file, std::optional<std::string_view> bytes);

 private:
  memory::Writer& writer_;
  ProjectId project_;
  std::map<LineKey, Note> notes_;
};

/// Whether the file with these bytes is known to have nothing to review.
[[nodiscard]] bool is_settled(memory::Engine& engine, const ProjectId& project,
                              std::string_view bytes);

/// Every file that the project was exported to or trusted from.
[[nodiscard]] std::vector<Path> known_files(memory::Engine& engine, const ProjectId& project);

/// The project whose team file is at the place. Throws if it can have none.
[[nodiscard]] ProjectId enter_team_project(memory::Writer& writer, const memory::Place& place,
                                           const memory::Caller& caller);

}  // namespace sayso::team
