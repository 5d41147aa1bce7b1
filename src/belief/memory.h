#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "log/content.h"
#include "log/header.h"

namespace sayso::belief {

enum class Form : std::uint8_t { claim, passage, proposal, record };

/// Where an act stands in time: by when it was said, then recorded, then by id; never by arrival.
struct Position {
  Instant at;
  log::Clock clock;
  EventId event;

  auto operator<=>(const Position&) const = default;
};

/// One occasion on which a memory was asserted.
struct Attestation {
  Position position;
  ActorId actor;
  log::Channel channel{};
  log::Origin origin;
  std::string body;  ///< The body given then, if the memory now has another.
  /// The text given then, if that was a rewording of the memory's.
  std::string wording;
  std::vector<EventId> rests_on;
  std::vector<EventId> extends;
  std::optional<Instant> demoted;  ///< When.

  bool operator==(const Attestation&) const = default;

  [[nodiscard]] log::Channel rank() const { return demoted ? log::Channel::import : channel; }
};

struct Supersession {
  EventId by;                   ///< A memory, or the tombstone of one.
  std::optional<Instant> from;  ///< If the successor named the time from which it holds.

  bool operator==(const Supersession&) const = default;
};

/// How long a held memory waits for review.
inline constexpr std::chrono::days kHoldTime{14};

struct Hold {
  Instant since;
  std::vector<log::Ground> grounds;

  bool operator==(const Hold&) const = default;
};

enum class Status : std::uint8_t {
  current,
  disputed,   ///< Holds, beside another author's claim of the same rank.
  challenge,  ///< Contradicts a claim of higher rank, and reaches no agent.
  upcoming,   ///< Its validity has not begun.
  expired,
  superseded,
  forgotten,
  held,  ///< By the guard, until it is released or expires.
  retracted,
};

[[nodiscard]] std::string_view name_of(Status status);

/// A claim, passage, proposal or record with what the log makes of it. It does not depend on the
/// time of reading.
struct Memory {
  EventId id;
  ProjectId project;
  Form form{};
  log::Statement statement;
  /// Never empty. The last one speaks for the memory: the latest of the highest rank. Those that
  /// are held or retracted are here only if there are no others.
  std::vector<Attestation> attestations;

  bool pinned = false;
  std::optional<Instant> forgotten;  ///< When.
  std::optional<Hold> held;
  std::optional<Instant> retracted;  ///< When.
  /// When an agent last said it in place of a user's claim, as that user had just asked.
  std::optional<Instant> endorsed;
  std::optional<Supersession> superseded;
  std::optional<EventId> challenges;
  /// Claims that dispute this one for as long as both are live.
  std::vector<EventId> disputes;

  bool operator==(const Memory&) const = default;

  [[nodiscard]] const Attestation& lead() const { return attestations.back(); }
  [[nodiscard]] Instant at() const { return lead().position.at; }
  /// A note, if it has no kind that this release knows.
  [[nodiscard]] log::Kind kind() const;
  /// Its kind, "passage", "proposal" or "record".
  [[nodiscard]] std::string_view kind_name() const;
  /// The rank with which it meets an earlier claim. Pinning lends it the user's.
  [[nodiscard]] log::Channel force() const { return pinned ? log::Channel::user : lead().rank(); }
  /// The rank that it takes to replace or forget it.
  [[nodiscard]] log::Channel defence() const { return endorsed ? log::Channel::user : force(); }
  [[nodiscard]] std::vector<std::string> refs() const;
  /// Then it has no bearing on any other, and its text is for users only.
  [[nodiscard]] bool is_set_aside() const { return held || retracted; }

  /// Agents may see it from `live_from` until just before `live_until`, which may be never.
  [[nodiscard]] Instant live_from() const;
  [[nodiscard]] Instant live_until() const;
  [[nodiscard]] bool is_live(Instant now) const { return live_from() <= now && now < live_until(); }
  [[nodiscard]] Status status(Instant now) const;
};

}  // namespace sayso::belief
