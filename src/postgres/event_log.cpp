#include "postgres/event_log.h"

#include <algorithm>
#include <tuple>

#include "log/fields.h"

namespace sayso::postgres {
namespace {

using store::Head;

constexpr std::size_t kPage = 512;

/// From the columns header, signature and content, in that order and first.
log::Envelope envelope_in(const Row& row) {
  return {row.get<std::string>(0), log::Signature::from(row.bytes(1)).value_or(log::Signature{}),
          row.unless_null<std::string>(2)};
}

/// What stands for a stream within its project.
log::Nonce name_of(const log::Stream& stream) {
  return log::hash<log::Nonce>(
      {"sayso stream", stream.key.view(), stream.writer.view(), log::encode(stream.lane)});
}

bool is_after(const Head& one, const Head& other) {
  return std::tie(one.sequence, one.id) > std::tie(other.sequence, other.id);
}

}  // namespace

bool EventLog::insert(const log::Event& event) {
  const log::Header& header = event.header;
  const Head place{event.id, header.sequence};
  Tip& tip = tip_of(header.stream);
  if (!is_after(place, tip.head) &&
      !connection_.query("SELECT FROM events WHERE id = $1", event.id).empty()) {
    return add_content(event);
  }

  const std::uint64_t key = count() + 1;
  connection_.run(R"sql(
    INSERT INTO events (key, id, project, stream, sequence, type, wall, counter, header, signature, content)
    VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11))sql",
                  key, event.id, event.project(), name_of(header.stream), header.sequence,
                  header.type, header.clock.wall, header.clock.counter, event.envelope.header,
                  event.envelope.signature, event.envelope.content);

  tip = {tip.events + 1, is_after(place, tip.head) ? place : tip.head, false};
  Known& known = known_.current();
  known.count = key;
  if (known.gap && header.clock.wall < known.gap->next) {
    known.gap->latest = std::max(known.gap->latest, header.clock);
  }
  return true;
}

bool EventLog::add_content(const log::Event& event) {
  if (!event.envelope.content) return false;
  known_.current().envelopes.erase(event.id);
  return !connection_
              .query(
                  "UPDATE events SET content = $2 WHERE id = $1 AND content IS NULL AND NOT erased "
                  "RETURNING key",
                  event.id, *event.envelope.content)
              .empty();
}

void EventLog::erase(const log::Event& event) {
  known_.current().envelopes.erase(event.id);
  connection_.run("UPDATE events SET content = NULL, erased = true WHERE id = $1 AND NOT erased",
                  event.id);
}

void EventLog::read_ahead(std::span<const EventId> ids) {
  auto& envelopes = known_.current().envelopes;
  envelopes.clear();
  for (const Row& row : connection_.query(
           "SELECT header, signature, content, id FROM events WHERE id = ANY ($1)", ids)) {
    envelopes.emplace(row.get<EventId>(3), envelope_in(row));
  }
}

std::optional<log::Event> EventLog::event(const EventId& id) {
  const auto& envelopes = known_.current().envelopes;
  if (const auto known = envelopes.find(id); known != envelopes.end())
    return log::unpack(known->second);
  const Rows rows =
      connection_.query("SELECT header, signature, content FROM events WHERE id = $1", id);
  if (rows.empty()) return std::nullopt;
  return log::unpack(envelope_in(rows.front()));
}

std::uint64_t EventLog::count() {
  std::optional<std::uint64_t>& count = known_.current().count;
  if (!count)
    count = connection_.query("SELECT max(key) FROM events").first<std::uint64_t>().value_or(0);
  return *count;
}

std::vector<EventId> EventLog::ids() {
  return connection_.query("SELECT id FROM events ORDER BY key").all<EventId>();
}

std::vector<EventId> EventLog::ids_in(const ProjectId& project) {
  return connection_.query("SELECT id FROM events WHERE project = $1", project).all<EventId>();
}

void EventLog::each_envelope(const std::function<void(const EventId&, log::Envelope)>& visit) {
  for (std::uint64_t done = 0, all = count(); done < all; done += kPage) {
    for (const Row& row : connection_.query("SELECT header, signature, content, id FROM events "
                                            "WHERE key > $1 AND key <= $2 ORDER BY key",
                                            done, std::min<std::uint64_t>(done + kPage, all))) {
      visit(row.get<EventId>(3), envelope_in(row));
    }
  }
}

std::int64_t EventLog::feed(belief::Registry& registry, std::int64_t row) {
  for (const Row& found : connection_.query(R"sql(
         SELECT header, signature, content, key FROM events
         WHERE type BETWEEN 32 AND 63 AND key > $1 ORDER BY key)sql",
                                            row)) {
    registry.apply(log::unpack(envelope_in(found)));
    row = found.integer(3);
  }
  return row;
}

std::vector<store::StreamState> EventLog::streams(const ProjectId& project) {
  save_streams();
  std::vector<store::StreamState> states;
  for (const Row& row : connection_.query(R"sql(
         SELECT signer, writer, lane, events, head, sequence FROM streams
         WHERE project = $1 ORDER BY signer, writer, lane)sql",
                                          project)) {
    states.push_back(
        {{row.get<log::PublicKey>(0), row.get<log::Nonce>(1), project, row.get<log::Lane>(2)},
         row.get<std::uint64_t>(3),
         {row.get<EventId>(4), row.get<std::uint64_t>(5)}});
  }
  return states;
}

void EventLog::each_in_stream(const log::Stream& stream, const Head& after,
                              const store::EnvelopeVisitor& visit) {
  for (Head last = after;;) {
    const Rows page =
        connection_.query(R"sql(
      SELECT header, signature, content, id, sequence FROM events
      WHERE project = $1 AND stream = $2 AND (sequence, id) > ($3, $4)
      ORDER BY sequence, id LIMIT $5)sql",
                          stream.project, name_of(stream), last.sequence, last.id, kPage);
    for (const Row& row : page) {
      last = {row.get<EventId>(3), row.get<std::uint64_t>(4)};
      if (!visit(last, envelope_in(row))) return;
    }
    if (page.size() < kPage) return;
  }
}

std::optional<Head> EventLog::head(const log::Stream& stream) {
  const Tip& tip = tip_of(stream);
  return tip.events == 0 ? std::nullopt : std::optional(tip.head);
}

log::Clock EventLog::latest_clock(Instant horizon) {
  std::optional<Gap>& gap = known_.current().gap;
  if (gap && gap->latest.wall <= horizon && horizon < gap->next) return gap->latest;
  const Rows before = connection_.query(
      "SELECT wall, counter FROM events WHERE wall <= $1 ORDER BY wall DESC, counter DESC LIMIT 1",
      horizon);
  const Rows after = connection_.query("SELECT min(wall) FROM events WHERE wall > $1", horizon);
  gap = {.next = after.first<Instant>().value_or(Instant::max())};
  for (const Row& row : before) gap->latest = {row.get<Instant>(0), row.get<std::uint32_t>(1)};
  return gap->latest;
}

EventLog::Tip& EventLog::tip_of(const log::Stream& stream) {
  auto& tips = known_.current().tips;
  if (const auto known = tips.find(stream); known != tips.end()) return known->second;
  Tip tip;
  for (const Row& row : connection_.query(R"sql(
         SELECT events, head, sequence FROM streams
         WHERE project = $1 AND signer = $2 AND writer = $3 AND lane = $4)sql",
                                          stream.project, stream.key, stream.writer, stream.lane)) {
    tip = {row.get<std::uint64_t>(0), {row.get<EventId>(1), row.get<std::uint64_t>(2)}};
  }
  return tips[stream] = tip;
}

void EventLog::save_streams() {
  for (auto& [stream, tip] : known_.current().tips) {
    if (tip.is_saved) continue;
    connection_.run(R"sql(
      INSERT INTO streams VALUES ($1, $2, $3, $4, $5, $6, $7)
      ON CONFLICT (project, signer, writer, lane) DO UPDATE SET events = $5, head = $6, sequence = $7)sql",
                    stream.project, stream.key, stream.writer, stream.lane, tip.events, tip.head.id,
                    tip.head.sequence);
    tip.is_saved = true;
  }
}

}  // namespace sayso::postgres
