// Writes a session's claims and passages, each only if it adds something.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "capture/haul.h"
#include "capture/meanings.h"
#include "memory/remember.h"

namespace sayso::capture {

/// A directive, as its user is told of it.
struct Receipt {
  log::Statement statement;
  bool is_new = true;
  /// The text of what it replaces, if anything.
  std::string replaced;
};

/// What came of capture.
struct Yield {
  std::uint64_t claims = 0;
  std::uint64_t passages = 0;
  std::vector<Receipt> directives;
  /// The claims that the session itself has stated, and need not be told.
  std::vector<EventId> stated;
  bool met_compaction = false;
  bool met_unknown_format = false;
};

/// Whether a claim is caught as it happens, or read in a record that may be read again.
enum class Heard : std::uint8_t { live, on_record };

class Scribe {
 public:
  /// All four must outlive it. The project is founded only if something comes to be written.
  Scribe(memory::Writer& writer, Meanings& meanings, const Session& session, Yield& yield);

  [[nodiscard]] const memory::Checkout& checkout() const { return checkout_; }

  /// An origin in this session. An empty branch is the one that is checked out.
  [[nodiscard]] log::Origin origin(std::string_view source, Instant at,
                                   const std::string& branch) const;

  void write_claim(const Finding& finding, Heard heard, const std::string& branch);
  /// The origin needs a source key. Gives the id, unless the passage is private or was purged.
  std::optional<EventId> write_passage(log::Statement statement, log::Origin origin);

  /// The memory that was saved with this key, as it stands now.
  [[nodiscard]] std::optional<belief::Memory> find(const log::SourceKey& key);
  /// Writes a digest in place of the one with its source key, and of any that says just the same.
  void rewrite_digest(log::Statement statement, log::Origin origin);

 private:
  [[nodiscard]] const ProjectId& project();
  [[nodiscard]] std::optional<memory::CleanDraft> clean(memory::Draft draft) const;
  [[nodiscard]] std::optional<belief::Memory> find(const log::Statement& claim);
  [[nodiscard]] std::vector<belief::Memory> twins_of(const log::Statement& digest);
  [[nodiscard]] bool is_echo(const log::Statement& claim);
  void give_receipt(const EventId& directive);
  void erase(const belief::Memory& digest);

  memory::Writer& writer_;
  Meanings& meanings_;
  memory::Engine& engine_;
  const Session& session_;
  Yield& yield_;
  memory::Checkout checkout_;
  std::string branch_;
  std::optional<ProjectId> project_;
};

}  // namespace sayso::capture
