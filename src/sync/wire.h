// The messages between a machine and a hub. A reader steps over fields that it does not know, so
// fields may be added within a version. docs/sync-protocol.md has the grammar.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/error.h"
#include "sync/records.h"

namespace sayso::sync {

inline constexpr std::uint32_t kProtocol = 1;

/// A page ends at whichever comes first. It is one transaction for its receiver, and each rewrites
/// much of the indexes: with 1,000 events in a page, a first sync wrote ten times the store's size.
inline constexpr std::size_t kPageEvents = 4000;
inline constexpr std::size_t kPageBytes = std::size_t{4} << 20;
/// With room for the event that fills a page.
inline constexpr std::size_t kMostMessageBytes = std::size_t{32} << 20;

using Envelopes = std::vector<log::Envelope>;
/// The SHA-256 of the public key in a hub's certificate.
using Pin = FixedBytes<struct PinTag, 32>;
using Secret = FixedBytes<struct SecretTag, 16>;

/// What a machine has of a stream.
struct Summary {
  log::Stream stream;
  std::uint64_t events = 0;
  std::uint64_t sequence = 0;
  /// Equal for the same events. In a plain chain it is the last one's id.
  EventId digest;

  bool operator==(const Summary&) const = default;
  /// With no fork and no gap.
  [[nodiscard]] bool is_chain() const { return events == sequence; }

  static void fields(auto& self, auto field) {
    field(1, self.stream);
    field(2, self.events);
    field(3, self.sequence);
    field(4, self.digest);
  }
};

/// The rest of a stream.
struct Range {
  log::Stream stream;
  store::Head after;

  static void fields(auto& self, auto field) {
    field(1, self.stream);
    field(2, self.after);
  }
};

struct Hello {
  /// Those that the caller would share with this hub.
  std::vector<ProjectId> projects;
  /// The acts on the caller's keys, since the hub may not have heard of its newest.
  Envelopes credentials;
  /// Events that it knows of and lacks, or has without their content.
  std::vector<EventId> wanted;

  static void fields(auto& self, auto field) {
    field(1, self.projects);
    field(2, self.credentials);
    field(3, self.wanted);
  }
};

struct Inventory {
  /// Those that the hub shares with the caller.
  std::vector<ProjectId> projects;
  std::vector<Summary> streams;
  /// Of those that the caller wanted.
  Envelopes found;
  std::vector<EventId> wanted;

  static void fields(auto& self, auto field) {
    field(1, self.projects);
    field(2, self.streams);
    field(3, self.found);
    field(4, self.wanted);
  }
};

/// A pull has only ranges. In a push, they show whether more is to come.
struct Page {
  Envelopes events;
  /// What is left. It is all that either side must know to go on, so a hub keeps no session.
  std::vector<Range> rest;

  static void fields(auto& self, auto field) {
    field(1, self.events);
    field(2, self.rest);
  }
};

/// Why an event was not taken. The numbers are sent and stored.
enum class Refusal : std::uint8_t {
  forged = 1,
  unshared = 2,
  unadmitted = 3,
  malformed = 4,
  early = 5,  ///< From more than a day ahead. It is taken when its time has come.
  too_new = 6,
};

/// What became of some events.
struct Tally {
  std::uint64_t taken = 0;
  /// They were there already, and changed nothing.
  std::uint64_t known = 0;
  std::vector<Refusal> refusals;

  Tally& operator+=(const Tally& more) {
    taken += more.taken;
    known += more.known;
    refusals.insert(refusals.end(), more.refusals.begin(), more.refusals.end());
    return *this;
  }

  static void fields(auto& self, auto field) {
    field(1, self.taken);
    field(2, self.known);
    field(3, self.refusals);
  }
};

/// What an invitation lets its holder do. The numbers are sent and stored.
enum class Purpose : std::uint8_t {
  member = 1,   ///< Enter one of the hub's projects.
  machine = 2,  ///< Become another machine of the hub's person.
  hosting = 3,  ///< Bring a project to the hub.
};

struct Knock {
  Secret secret;
  /// What the caller would be called.
  std::string name;
  Envelopes credentials;
  /// For hosting.
  std::optional<ProjectId> project;
  std::string project_name;

  static void fields(auto& self, auto field) {
    field(1, self.secret);
    field(2, self.name);
    field(3, self.credentials);
    field(4, self.project);
    field(5, self.project_name);
  }
};

struct Welcome {
  log::PublicKey key;
  /// The acts on the keys of the hub's person.
  Envelopes credentials;
  std::optional<ProjectId> project;

  static void fields(auto& self, auto field) {
    field(1, self.key);
    field(2, self.credentials);
    field(3, self.project);
  }
};

/// An Error on its way to the caller.
struct Objection {
  Failure failure{};
  std::string cause;
  std::string next_step;

  static void fields(auto& self, auto field) {
    field(1, self.failure);
    field(2, self.cause);
    field(3, self.next_step);
  }
};

}  // namespace sayso::sync
