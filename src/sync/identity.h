#pragma once

#include <string>
#include <string_view>

#include "memory/person.h"
#include "memory/writer.h"
#include "sync/wire.h"

namespace sayso::sync {

using memory::Engine;
using memory::is_mine;
using memory::Writer;

/// A person at one of their machines.
struct Peer {
  ActorId actor;
  log::PublicKey key;

  static void fields(auto& self, auto field) {
    field(1, self.actor);
    field(2, self.key);
  }
};

struct Self {
  ActorId actor;
  log::SigningKey key;

  [[nodiscard]] Peer peer() const { return {actor, key.public_key()}; }
};

/// Makes the store's key if it has none.
[[nodiscard]] Self self_of(Engine& engine);
/// The actors that this person's machines had before they joined, and whose keys are known.
[[nodiscard]] std::vector<ActorId> former_selves(Engine& engine);

/// Whether it enrols or revokes a key, and lies where such an act must.
[[nodiscard]] bool is_credential(const log::Header& header);
/// The acts on this person's keys.
[[nodiscard]] Envelopes credentials_of(Engine& engine, const ActorId& actor);
/// Whether the key now signs for the person, going by the log and by what they have shown.
[[nodiscard]] bool is_current(Engine& engine, const Peer& peer, const Envelopes& credentials);

}  // namespace sayso::sync
