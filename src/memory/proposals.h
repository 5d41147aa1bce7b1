// What anyone may ask for and only a user can grant. A proposal is a memory of its own: a user's
// attestation accepts it, and forgetting refuses it, so that asking again changes nothing.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "memory/remember.h"

namespace sayso::memory {

enum class Standing : std::uint8_t {
  open,
  accepted,
  refused,    ///< By a user.
  withdrawn,  ///< By its author, or with its source.
  held,       ///< By the guard.
  moot,       ///< A claim that it concerns has changed so that there is nothing left to decide.
};

[[nodiscard]] std::string_view name_of(Standing standing);
[[nodiscard]] Standing standing_of(Engine& engine, const belief::Memory& proposal);

/// Newest first, whatever their standing.
[[nodiscard]] std::vector<belief::Memory> proposals_in(Engine& engine,
                                                       const std::vector<ProjectId>& projects);

struct Proposal {
  recall::Entry entry;
  Standing standing{};
};

[[nodiscard]] Proposal proposal_of(Engine& engine, const EventId& id);
/// Newest first.
[[nodiscard]] std::vector<Proposal> list_proposals(Engine& engine, const Scope& scope,
                                                   std::size_t limit);

/// A motion about claims, from an action and ids as they were typed.
[[nodiscard]] log::Motion motion_on(Engine& engine, const Place& place, std::string_view action,
                                    const std::vector<std::string>& ids);

/// Its text says what the motion asks. Throws Failure::invalid for the wrong number of claims or
/// entities.
[[nodiscard]] Draft proposal_for(log::Motion motion, std::string rationale = {});

/// Opens a proposal on the automatic channel, unless it has been made before, and says whether it
/// did.
bool suggest(Writer& writer, const ProjectId& project, log::Motion motion);

/// Opens a proposal. A user's own needs no second verdict, and is carried out at once.
[[nodiscard]] recall::Entry propose(Engine& engine, const Place& place, const Caller& caller,
                                    const log::Motion& motion, std::string rationale);

/// The latest live claim that an open suggestion says may replace or reword this earlier one.
struct Successor {
  belief::Memory claim;
  log::Action action{};
};
[[nodiscard]] std::optional<Successor> suggested_successor(Engine& engine,
                                                           const belief::Memory& claim);

// A user's verdicts. They append, and leave it to the caller to commit.
void accept(Writer& writer, const belief::Memory& proposal);
void refuse(Writer& writer, const belief::Memory& proposal);
/// Of a proposal about two claims: refuses it, and forgets the later one.
void keep_earlier(Writer& writer, const belief::Memory& proposal);

}  // namespace sayso::memory
