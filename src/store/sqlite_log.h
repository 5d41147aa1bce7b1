#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "store/sqlite.h"
#include "store/tables.h"

namespace sayso::store {

class SqliteLog final : public EventLog {
 public:
  explicit SqliteLog(sqlite::Database& database) : database_(database) {}

  bool insert(const log::Event& event) override;
  void erase(const log::Event& event) override;

  std::optional<log::Event> event(const EventId& id) override;
  std::uint64_t count() override;
  std::vector<EventId> ids() override;
  std::vector<EventId> ids_in(const ProjectId& project) override;
  void each_envelope(const std::function<void(const EventId&, log::Envelope)>& visit) override;
  std::int64_t feed(belief::Registry& registry, std::int64_t row) override;

  std::vector<StreamState> streams(const ProjectId& project) override;
  void each_in_stream(const log::Stream& stream, const Head& after,
                      const EnvelopeVisitor& visit) override;
  std::optional<Head> head(const log::Stream& stream) override;
  log::Clock latest_clock(Instant horizon) override;

 private:
  [[nodiscard]] std::optional<std::int64_t> row_of(const log::Stream& stream);

  sqlite::Database& database_;
};

}  // namespace sayso::store
