#include "log/event.h"

#include <algorithm>
#include <utility>

#include "base/error.h"

namespace sayso::log {
namespace {

EventId id_of(std::string_view header) { return hash<EventId>({"sayso event", header}); }

Digest digest_of(std::string_view content) { return hash<Digest>({"sayso content", content}); }

Error altered(const Event& event, std::string_view part) {
  return {Failure::damaged,
          "the " + std::string(part) + " of event " + event.id.short_hex() + " is not as signed",
          "take it again from a sound backup"};
}

}  // namespace

std::vector<EventId> Event::targets(Relation relation) const {
  std::vector<EventId> ids;
  for (const Link& link : header.links) {
    if (link.relation == relation) ids.push_back(link.target);
  }
  return ids;
}

Instant Event::at() const {
  const Instant recorded = header.clock.wall;
  return content ? std::min(content->origin.at.value_or(recorded), recorded) : recorded;
}

Event sign(Header header, std::optional<Content> content, const SigningKey& key) {
  Envelope envelope;
  header.stream.key = key.public_key();
  if (content) {
    envelope.content = encode(*content);
    header.content_hash = digest_of(*envelope.content);
  }
  envelope.header = encode_header(header);
  const EventId id = id_of(envelope.header);
  envelope.signature = key.sign(id);
  return {id, std::move(header), std::move(content), std::move(envelope)};
}

Event unpack(Envelope envelope) {
  Event event{.id = id_of(envelope.header), .header = decode_header(envelope.header)};
  if (envelope.content) event.content = decode<Content>(*envelope.content);
  event.envelope = std::move(envelope);
  return event;
}

Event verify(Envelope envelope) {
  Event event = unpack(std::move(envelope));
  if (!is_signed_by(event.header.stream.key, event.id, event.envelope.signature)) {
    throw altered(event, "header");
  }
  const auto& content = event.envelope.content;
  if (content && digest_of(*content) != event.header.content_hash) throw altered(event, "content");
  return event;
}

}  // namespace sayso::log
