#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "memory/engine.h"
#include "store/index.h"

namespace sayso::memory {

class Neighbourhood;

/// An event before it has its place in a stream.
struct Act {
  ProjectId project;
  log::Lane lane = log::Lane::claims;
  log::EventType type{};
  log::Channel channel{};
  std::vector<log::Link> links;
  log::Operands operands;
  /// The writer salts it.
  std::optional<log::Content> content;
  /// In place of the store's: the one that this machine was before it joined another as its own.
  std::optional<ActorId> actor;
};

/// One transaction, in which acts are sequenced, clocked and signed. It makes the store's key when
/// there is none. All is abandoned unless it is committed.
class Writer {
 public:
  explicit Writer(Engine& engine);
  ~Writer();

  EventId append(Act act);
  /// Appends a claim whose vectors are made already. They are stored with the commit.
  EventId append(Act act, store::Windows vectors);
  void commit();

  [[nodiscard]] Engine& engine() { return engine_; }
  [[nodiscard]] store::Transaction& transaction() { return *transaction_; }
  [[nodiscard]] const ActorId& actor() const { return actor_; }
  [[nodiscard]] const log::SigningKey& key() const { return key_; }

  // Each holds for later acts, and for later writers once this one commits.
  void change_key(const log::Seed& seed);
  void change_actor(const ActorId& actor);
  /// Leaves its streams for new ones, if this is one of them. For when a copy of the store has
  /// written in it too.
  void abandon(const log::Stream& stream);

  /// All that this writer has appended, in order.
  [[nodiscard]] const std::vector<log::Event>& appended() const { return appended_; }
  /// Null unless this writer has appended that claim with vectors.
  [[nodiscard]] const store::Windows* vectors_of(const EventId& id) const;
  /// The claims that new ones are related to, as this transaction sees them.
  [[nodiscard]] Neighbourhood& neighbourhood() { return *neighbourhood_; }

 private:
  EventId sign_and_append(Act act);

  Engine& engine_;
  std::unique_ptr<store::Transaction> transaction_;
  log::SigningKey key_;
  ActorId actor_;
  log::Nonce writer_;
  std::vector<log::Event> appended_;
  std::map<EventId, store::Windows> vectors_;
  std::unique_ptr<Neighbourhood> neighbourhood_;
};

/// This machine's. Nothing until the store's first write.
[[nodiscard]] std::optional<log::SigningKey> signing_key(Engine& engine);

/// The lane of a memory that is not private, and so of the acts about it.
[[nodiscard]] log::Lane lane_of(belief::Form form);

}  // namespace sayso::memory
