#pragma once

#include <map>
#include <optional>
#include <set>
#include <utility>

#include "log/event.h"

namespace sayso::belief {

/// Later than any event.
inline constexpr log::Clock kForever{Instant::max()};

/// Where an act about people stands among the others, whatever order they arrive in.
using Turn = std::pair<log::Clock, EventId>;

/// The fold of enrolments and revocations. An actor's first key needs neither, since the actor's
/// id is its hash.
class Keys {
 public:
  /// Takes an enrolment or a revocation.
  void apply(const log::Event& event);

  /// Whether the key is the actor's first or was enrolled from that one, revoked or not. More
  /// events never make this false.
  [[nodiscard]] bool belongs_to(const ActorId& actor, const log::PublicKey& key) const;
  /// What the key signs for the actor counts if it was recorded before then.
  [[nodiscard]] log::Clock signs_until(const ActorId& actor, const log::PublicKey& key) const;
  /// Each of the actor's keys that an act names or was signed by, with its `signs_until`.
  [[nodiscard]] const std::map<log::PublicKey, log::Clock>& of(const ActorId& actor) const;
  [[nodiscard]] std::size_t count_acts(const ActorId& actor, const log::PublicKey& key) const;

 private:
  struct Act {
    log::PublicKey signer;
    log::PublicKey subject;
    bool revokes = false;
  };
  struct Ring {
    std::map<Turn, Act> acts;
    /// Worked out on first use, since most processes never ask.
    mutable std::optional<std::map<log::PublicKey, log::Clock>> ends;
  };

  std::map<ActorId, Ring> rings_;
};

}  // namespace sayso::belief
