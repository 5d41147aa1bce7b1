// A code that lets one machine in, once. The hub keeps only a hash of its secret.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "sync/sharing.h"

namespace sayso::sync {

/// What the hub has agreed to.
struct Invitation {
  Purpose purpose = Purpose::member;
  Instant expires;
  // For a member.
  std::optional<ProjectId> project;
  log::Role role = log::Role::writer;
  /// In place of the one that they give.
  std::string name;

  static void fields(auto& self, auto field) {
    field(1, self.purpose);
    field(2, self.expires);
    field(3, self.project);
    field(4, self.role);
    field(5, self.name);
  }
};

/// What the person who joins is given.
struct Code {
  std::string address;
  Pin pin;
  /// The hub's person.
  ActorId actor;
  Secret secret;
  Purpose purpose{};
  std::string project_name;

  [[nodiscard]] std::string word() const;
  /// Throws Failure::usage.
  [[nodiscard]] static Code parse(std::string_view word);

  static void fields(auto& self, auto field) {
    field(1, self.address);
    field(2, self.pin);
    field(3, self.actor);
    field(4, self.secret);
    field(5, self.purpose);
    field(6, self.project_name);
  }
};

/// Throws Failure::usage unless it is "HOST:PORT", and so can mean nothing else in a URL.
void check_address(std::string_view address);

/// A user's act. Someone who is no admin can still invite: their code tells a member of the hub.
[[nodiscard]] Code invite(Engine& engine, const Caller& caller, const Invitation& invitation,
                          std::string address, const Pin& pin, std::string_view own_name);

/// Uses it up. Throws Failure::denied, with the same words for one that is unknown, used or old.
[[nodiscard]] Invitation redeem(Writer& writer, const Secret& secret);

}  // namespace sayso::sync
