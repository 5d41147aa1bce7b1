// Makes signed events for the tests of this layer and those above it.
#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "log/event.h"

namespace sayso::log {

/// One person's writer. The same name gives the same key, and the same acts the same events.
class TestWriter {
 public:
  explicit TestWriter(const std::string& name)
      : key_(hash<Seed>({name})), actor_(actor_id(key_.public_key())) {}

  [[nodiscard]] const ActorId& actor() const { return actor_; }

  /// Completes the header's stream, sequence and actor, and signs it.
  Event write(Header header, std::optional<Content> content = std::nullopt) {
    if (header.stream.lane == Lane{}) header.stream.lane = Lane::claims;
    header.actor = actor_;
    if (const auto head = heads_.find(header.stream); head != heads_.end()) {
      header.sequence = head->second.first + 1;
      header.previous = head->second.second;
    }
    Event event = sign(header, std::move(content), key_);
    heads_[header.stream] = {header.sequence, event.id};
    return event;
  }

 private:
  SigningKey key_;
  ActorId actor_;
  std::map<Stream, std::pair<std::uint64_t, EventId>> heads_;
};

}  // namespace sayso::log
