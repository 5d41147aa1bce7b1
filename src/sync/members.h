// Who is in a project. Membership is events, which an admin signs and every machine checks.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "sync/sharing.h"

namespace sayso::sync {

[[nodiscard]] std::string_view name_of(log::Role role);
/// In any letter case. Throws Failure::usage.
[[nodiscard]] log::Role parse_role(std::string_view written);

/// A name is shown to agents, so only its letters, digits and ".-_" are kept, and 32 bytes of them.
[[nodiscard]] std::string clean_name(std::string_view name);

/// What someone gives an admin, in order to be admitted with no hub.
[[nodiscard]] std::string introduction_of(const Peer& peer);
/// Throws Failure::usage.
[[nodiscard]] Peer parse_introduction(std::string_view written);

/// Whether this person may admit others: an admin, or the founder of a project with no team yet.
[[nodiscard]] bool may_admit(Engine& engine, const ProjectId& project);
/// Throws Failure::denied unless `may_admit`.
void require_admin(Engine& engine, const ProjectId& project);

/// Starts the project's lane of members, unless it has one. `name` is this person's.
void open_team(Writer& writer, const ProjectId& project, std::string_view name);

struct Admittance {
  Peer peer;
  log::Role role = log::Role::writer;
  std::string name;
};

/// Leaves a member who has that role or a higher one as they are.
void admit(Writer& writer, const ProjectId& project, const Admittance& admittance);

/// A user's act: both of those, with no invitation.
void add_member(Engine& engine, const ProjectId& project, const Caller& caller,
                const Admittance& admittance, std::string_view own_name);

/// By name, or by the start of their id. Throws Failure::not_found.
[[nodiscard]] ActorId find_member(Engine& engine, const ProjectId& project, std::string_view typed);

/// A user's act. With no role, it removes them.
void set_role(Engine& engine, const ProjectId& project, const Caller& caller, const ActorId& member,
              std::optional<log::Role> role);

}  // namespace sayso::sync
