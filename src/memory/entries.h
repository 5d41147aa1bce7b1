// From stored memories and typed ids to entries.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "memory/scope.h"
#include "recall/entry.h"

namespace sayso::memory {

inline constexpr std::size_t kShortestPrefix = 4;

/// "user", "agent claude", "auto", "import"; for another person "teammate" or "teammate's agent".
[[nodiscard]] std::string author_of(Engine& engine, const belief::Attestation& attestation);

[[nodiscard]] recall::Entry describe(Engine& engine, belief::Memory memory);
[[nodiscard]] std::vector<recall::Entry> describe(Engine& engine,
                                                  std::vector<belief::Memory> memories);

[[nodiscard]] std::optional<recall::Entry> find_entry(Engine& engine, const EventId& id);
[[nodiscard]] recall::Entry require_entry(Engine& engine, const EventId& id);

/// The one memory in scope whose id starts as typed: four digits or more, with or without "#".
[[nodiscard]] recall::Entry require_entry(Engine& engine, const Scope& scope,
                                          std::string_view typed);

/// The same, but throws Failure::invalid for a passage or a proposal.
[[nodiscard]] belief::Memory require_claim(Engine& engine, const Scope& scope, std::string_view id);

/// The memories that a new one in this place cites. A project cites only its own, since it may be
/// shared without any other.
[[nodiscard]] std::vector<EventId> require_cited(Engine& engine, const Place& place,
                                                 const std::vector<std::string>& typed);

/// Whether it is a global claim on a subject on which the scope has a live claim of its own, of no
/// lower rank.
[[nodiscard]] bool is_shadowed(Engine& engine, const Scope& scope, const recall::Entry& entry);

}  // namespace sayso::memory
