// A memory's receipts: who said so, on what basis, and how it came to stand as it does.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "memory/lookup.h"

namespace sayso::memory {

/// What another memory is to the one in question.
enum class Role : std::uint8_t {
  replaced,
  replacement,
  rival,
  challenged,
  challenger,
  basis,
  dependant,
  extended,
  extension,
  proposal,
};

/// As the start of a sentence about the one in question: "replaced by".
[[nodiscard]] std::string_view name_of(Role role);

struct Relative {
  Role role{};
  EventId id;
  /// Nothing if it was purged, or is out of the caller's scope.
  std::optional<recall::Entry> entry;
  /// For a conflict, how the two met and the rule that decided it.
  std::string meeting;
  std::string_view rule;
  /// Past 1 for the basis of a basis, which follows that.
  std::size_t depth = 1;
};

/// Something that was done to the memory.
struct Deed {
  Instant at;
  std::string_view what;  ///< "pinned".
  std::string author;
  /// The other memory, of an act on two.
  std::optional<EventId> other;
};

struct Chain {
  Detail detail;
  /// Why it has its status, as a clause.
  std::string standing;
  belief::Policy policy{};
  /// By role, and at most a few dozen of each.
  std::vector<Relative> relatives;
  std::size_t more_relatives = 0;
  /// Oldest first.
  std::vector<Deed> deeds;
};

[[nodiscard]] Chain why(Engine& engine, const Scope& scope, std::string_view id);

}  // namespace sayso::memory
