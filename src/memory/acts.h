// What can be done to a memory once it is saved. Each takes an id as it was typed, and returns the
// memory as it then stands. The act is on disk when it returns.
#pragma once

#include <string_view>
#include <vector>

#include "memory/scope.h"
#include "recall/entry.h"

namespace sayso::memory {

/// The event for an act about a memory, which goes in that memory's project and lane.
[[nodiscard]] Act act_about(const EventId& id, const ProjectId& project, belief::Form form,
                            log::EventType type, log::Channel channel);

/// Retires it and keeps it as history. The caller needs the memory's rank.
recall::Entry forget(Engine& engine, const Scope& scope, const Caller& caller, std::string_view id);

recall::Entry pin(Engine& engine, const Scope& scope, const Caller& caller, std::string_view id);
recall::Entry unpin(Engine& engine, const Scope& scope, const Caller& caller, std::string_view id);

/// Undoes a hold, a retraction or a demotion. Failing those, declares that the claim is in conflict
/// with nothing that now stands against it, so that both hold.
recall::Entry keep(Engine& engine, const Scope& scope, const Caller& caller, std::string_view id);

/// Raises a claim to the user's rank, over whatever stands against it. Accepts a proposal.
recall::Entry confirm(Engine& engine, const Scope& scope, const Caller& caller,
                      std::string_view id);
/// Undoes a claim's confirmation, or else lowers it to the lowest rank.
recall::Entry demote(Engine& engine, const Scope& scope, const Caller& caller, std::string_view id);

/// Folds the log again by the policy of this name, which then holds for the whole store.
void set_policy(Engine& engine, const Caller& caller, std::string_view name,
                const Progress& progress);

}  // namespace sayso::memory
