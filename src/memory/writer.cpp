#include "memory/writer.h"

#include <utility>

#include "memory/neighbours.h"
#include "memory/privacy.h"
#include "recall/embedding.h"

namespace sayso::memory {
namespace {

constexpr std::string_view kLocalSeed = "seed";

/// A copy of the store is another incarnation, so it never continues the original's streams.
std::string local_writer(store::Store& store) { return "writer of " + store.incarnation(); }

/// A local value, which is set to `fresh` the first time that it is asked for.
template <typename Bytes>
Bytes local_or(store::Store& store, store::Transaction& transaction, std::string_view name,
               const Bytes& fresh) {
  if (const auto kept = store.local(name)) return log::decode<Bytes>(*kept);
  transaction.set_local(name, fresh.view());
  return fresh;
}

}  // namespace

Writer::Writer(Engine& engine)
    : engine_(engine),
      transaction_(engine.store().begin()),
      key_(local_or(engine.store(), *transaction_, kLocalSeed, log::random<log::Seed>())),
      actor_(
          local_or(engine.store(), *transaction_, kLocalActor, log::actor_id(key_.public_key()))),
      writer_(local_or(engine.store(), *transaction_, local_writer(engine.store()),
                       log::random<log::Nonce>())),
      neighbourhood_(std::make_unique<Neighbourhood>(*this)) {}

Writer::~Writer() = default;

EventId Writer::append(Act act) {
  EventId last;
  for (Act& part : keep_private(engine_, std::move(act))) last = sign_and_append(std::move(part));
  return last;
}

EventId Writer::sign_and_append(Act act) {
  const Instant now = engine_.now();
  log::Header header{
      .stream = {key_.public_key(), writer_, act.project, act.lane},
      .clock = log::tick(transaction_->latest_clock(log::horizon(now)), now),
      .type = act.type,
      .actor = act.actor.value_or(actor_),
      .channel = act.channel,
      .links = std::move(act.links),
      .operands = std::move(act.operands),
  };
  if (const auto head = transaction_->head(header.stream)) {
    header.sequence = head->sequence + 1;
    header.previous = head->id;
  }
  if (act.content) act.content->salt = log::random<log::Nonce>();

  const log::Event& event =
      appended_.emplace_back(log::sign(std::move(header), std::move(act.content), key_));
  transaction_->append(event);
  return event.id;
}

EventId Writer::append(Act act, store::Windows vectors) {
  const EventId id = append(std::move(act));
  if (!vectors.empty()) vectors_[id] = std::move(vectors);
  return id;
}

void Writer::commit() {
  transaction_->fold();
  store::Store& store = engine_.store();
  for (const log::Event& event : appended_) {
    const store::Windows* vectors = vectors_of(event.id);
    if (vectors == nullptr || engine_.embedder() == nullptr) continue;
    // The memory may have come to say something else, with its other attestations.
    const auto memory = store.memory(event.id);
    if (memory &&
        recall::wording_of(memory->statement) == recall::wording_of(event.content->statement)) {
      store.index().put_vectors(store.index().key_of(memory->id).value(), engine_.embedder()->id(),
                                *vectors);
    }
  }
  transaction_->commit();
}

void Writer::change_key(const log::Seed& seed) {
  transaction_->set_local(kLocalSeed, seed.view());
  key_ = log::SigningKey(seed);
}

void Writer::change_actor(const ActorId& actor) {
  transaction_->set_local(kLocalActor, actor.view());
  actor_ = actor;
}

void Writer::abandon(const log::Stream& stream) {
  if (stream.key != key_.public_key() || stream.writer != writer_) return;
  writer_ = log::random<log::Nonce>();
  transaction_->set_local(local_writer(engine_.store()), writer_.view());
}

const store::Windows* Writer::vectors_of(const EventId& id) const {
  const auto found = vectors_.find(id);
  return found == vectors_.end() ? nullptr : &found->second;
}

std::optional<log::SigningKey> signing_key(Engine& engine) {
  const auto seed = engine.store().local(kLocalSeed);
  return seed ? std::optional(log::SigningKey(log::decode<log::Seed>(*seed))) : std::nullopt;
}

log::Lane lane_of(belief::Form form) {
  return form == belief::Form::passage || form == belief::Form::record ? log::Lane::passages
                                                                       : log::Lane::claims;
}

}  // namespace sayso::memory
