// From a session's steps to memories, in the same way for a hook as for a backfill.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "capture/bookmark.h"
#include "capture/digest.h"
#include "capture/scribe.h"
#include "memory/consent.h"

namespace sayso::capture {

/// One session's part in one transaction. Steps that were taken before add nothing.
class Harvest {
 public:
  /// All four must outlive it.
  Harvest(memory::Writer& writer, Meanings& meanings, const Session& session, Yield& yield);

  [[nodiscard]] const Bookmark& bookmark() const { return bookmark_; }
  /// False where sayso is off, and then no step is taken.
  [[nodiscard]] bool is_allowed() const { return !consent_.refusal(); }

  void take(const Finding& finding);
  /// One that a hook was told of.
  void take(const transcripts::Step& step);
  /// What the transcript has from a position on. Nothing means that its start was left out.
  void take(const transcripts::Stretch& stretch, std::optional<transcripts::Position> from);

  /// Writes the digest and the bookmark.
  void finish();

 private:
  void take(const transcripts::Step& step, std::optional<std::uint32_t> generation);
  void take_prompt(const transcripts::Step& step);
  void take_reply(const transcripts::Step& step);
  void take_summary(const transcripts::Step& step, std::optional<std::uint32_t> generation);
  void take_edit(const transcripts::Step& step);
  /// Gives the id of the first passage, unless any was purged.
  std::optional<EventId> take_turn(std::string_view prose, std::string_view source,
                                   const char* speaker);
  [[nodiscard]] bool keeps_passages() const;
  void write_digest();

  memory::Writer& writer_;
  memory::Engine& engine_;
  const Session& session_;
  Yield& yield_;
  Scribe scribe_;
  memory::Consent consent_;
  memory::MutedPrompts muted_;
  bool wants_passages_;
  Bookmark loaded_;
  Bookmark bookmark_;
  Digest news_;
  std::string last_reply_;
  /// Of the step that is being taken.
  Instant at_;
  std::string branch_;
};

}  // namespace sayso::capture
