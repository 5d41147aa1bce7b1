#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "store/sqlite.h"
#include "store/store.h"

namespace sayso::store {

/// The tables of the log, and the fingerprints of what was erased from it.
class SqliteLog {
 public:
  explicit SqliteLog(sqlite::Database& database) : database_(database) {}

  /// Returns whether the log gained anything: the event, or content that it had come without.
  bool insert(const log::Event& event);
  /// Deletes the event's content for good.
  void erase(const log::Event& event);
  /// Keeps a fingerprint of its words, and asks for a scrub.
  void ban(const log::Event& event);
  [[nodiscard]] bool was_erased(const ProjectId& project, std::string_view text);

  /// Whether erased content may still lie in free pages or journals, even after a crash.
  [[nodiscard]] std::optional<std::string> scrub_ticket();
  void close_scrub_ticket(std::string_view ticket);

  [[nodiscard]] std::optional<log::Event> event(const EventId& id);
  [[nodiscard]] std::uint64_t count();
  [[nodiscard]] std::vector<EventId> ids();
  [[nodiscard]] std::vector<EventId> ids_in(const ProjectId& project);
  void each_envelope(const std::function<void(const EventId&, log::Envelope)>& visit);
  /// Applies the registry's events after `row`, and returns the row to go on from.
  [[nodiscard]] std::int64_t feed(belief::Registry& registry, std::int64_t row);

  [[nodiscard]] std::vector<StreamState> streams(const ProjectId& project);
  void each_in_stream(const log::Stream& stream, const Head& after, const EnvelopeVisitor& visit);
  [[nodiscard]] std::optional<Head> head(const log::Stream& stream);
  [[nodiscard]] log::Clock latest_clock(Instant horizon);

 private:
  [[nodiscard]] std::optional<std::int64_t> row_of(const log::Stream& stream);

  sqlite::Database& database_;
};

}  // namespace sayso::store
