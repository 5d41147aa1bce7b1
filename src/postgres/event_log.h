#pragma once

#include "postgres/memo.h"
#include "store/tables.h"

namespace sayso::postgres {

/// An event that extends its stream is appended with no round trip.
class EventLog final : public store::EventLog {
 public:
  explicit EventLog(Connection& connection) : connection_(connection) {}

  bool insert(const log::Event& event) override;
  void erase(const log::Event& event) override;

  std::optional<log::Event> event(const EventId& id) override;
  std::uint64_t count() override;
  std::vector<EventId> ids() override;
  std::vector<EventId> ids_in(const ProjectId& project) override;
  void each_envelope(const std::function<void(const EventId&, log::Envelope)>& visit) override;
  std::int64_t feed(belief::Registry& registry, std::int64_t row) override;

  std::vector<store::StreamState> streams(const ProjectId& project) override;
  void each_in_stream(const log::Stream& stream, const store::Head& after,
                      const store::EnvelopeVisitor& visit) override;
  std::optional<store::Head> head(const log::Stream& stream) override;
  log::Clock latest_clock(Instant horizon) override;

  void read_ahead(std::span<const EventId> ids);
  /// Must come before a commit. Once for each event would leave as many dead rows.
  void save_streams();

 private:
  struct Tip {
    std::uint64_t events = 0;
    store::Head head;
    bool is_saved = true;
  };

  /// No event's time lies between the two.
  struct Gap {
    log::Clock latest;
    Instant next;
  };

  struct Known {
    std::map<log::Stream, Tip> tips;
    std::optional<std::uint64_t> count;
    std::optional<Gap> gap;
    std::map<EventId, log::Envelope> envelopes;
  };

  [[nodiscard]] Tip& tip_of(const log::Stream& stream);
  [[nodiscard]] bool add_content(const log::Event& event);

  Connection& connection_;
  Memo<Known> known_{connection_};
};

}  // namespace sayso::postgres
