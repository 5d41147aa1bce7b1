#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "belief/roster.h"

namespace sayso::belief {

/// A way to find a project again. `type` is one of the hint types of event.
struct Hint {
  log::EventType type{};
  std::string value;

  auto operator<=>(const Hint&) const = default;
};

/// The last word on something, by clock and then id, whatever order the words arrive in.
template <typename T>
class Latest {
 public:
  void offer(const log::Event& event, T value) {
    const std::pair stamp{event.header.clock, event.id};
    if (stamp_ && *stamp_ >= stamp) return;
    stamp_ = stamp;
    value_ = std::move(value);
  }
  [[nodiscard]] const T& get() const { return value_; }

 private:
  std::optional<Turn> stamp_;
  T value_{};
};

struct Name {
  std::string written;
  std::string comparable;
};

/// With when each was last given. Of two projects that have a hint, the later has the better claim.
using Hints = std::map<Hint, log::Clock>;

struct Project {
  ProjectId id;
  /// One from the personal lane stands, whatever teammates call it.
  Latest<Name> name;
  bool has_personal_name = false;
  std::optional<ActorId> founder;
  log::Nonce nonce;
  Instant founded;
  Hints hints;
  Hints personal_hints;
  Roster roster;
  /// Who made whom an admin.
  std::set<std::pair<ActorId, ActorId>> appointments;

  [[nodiscard]] bool has_team() const { return !roster.is_empty(); }
  /// The hints by which a folder is taken for it. A teammate's could claim any repository.
  [[nodiscard]] const Hints& leads() const { return has_team() ? personal_hints : hints; }
};

/// The fold of the events about projects and people. The same events give the same answers in any
/// order.
class Registry {
 public:
  /// Ignores events about memories.
  void apply(const log::Event& event);

  [[nodiscard]] const std::map<ProjectId, Project>& projects() const { return projects_; }
  /// The project's name, or its short id if it has none.
  [[nodiscard]] std::string name(const ProjectId& project) const;
  /// The projects that have just this name, letter for letter, in order of id.
  [[nodiscard]] std::vector<ProjectId> named(const std::string& name) const;
  [[nodiscard]] bool is_global(const ProjectId& project) const;

  /// The project and all that are united with it, in order of id.
  [[nodiscard]] std::vector<ProjectId> scope(const ProjectId& project) const;
  /// Those that it was united with directly.
  [[nodiscard]] std::vector<ProjectId> partners(const ProjectId& project) const;

  /// Whether the event's key is its actor's first or was enrolled from that one. Whoever lets an
  /// event into the log checks this; the fold takes it for granted.
  [[nodiscard]] bool is_actors_own(const log::Event& event) const;
  [[nodiscard]] bool same_person(const ActorId& one, const ActorId& other) const;
  /// Whether the actor founded the project or was ever made its admin. Erasure cannot be taken
  /// back, so neither can the right to it: a dismissed admin is stopped at the door of the log.
  [[nodiscard]] bool is_admin(const ProjectId& project, const ActorId& actor) const;

  [[nodiscard]] const Keys& keys() const { return keys_; }
  /// Its founder, and all who were ever admitted. It lasts until the next `apply`.
  [[nodiscard]] const Members& members(const ProjectId& project) const;
  /// None for a stranger, and for someone who was removed.
  [[nodiscard]] std::optional<log::Role> role(const ProjectId& project, const ActorId& actor) const;
  /// False if it was recorded after its key was revoked, or after its author ceased to be a writer.
  /// In their own log, a person's word counts whatever their role.
  [[nodiscard]] bool counts(const log::Event& event) const;

 private:
  void apply_user_act(const log::Event& event);
  void offer_name(Project& project, const log::Event& event);
  [[nodiscard]] std::vector<ActorId> selves(const ActorId& actor) const;

  std::map<ProjectId, Project> projects_;
  std::map<std::string, std::set<ProjectId>> by_name_;
  std::map<ProjectId, std::map<ProjectId, Latest<bool>>> united_;
  std::map<ActorId, std::set<ActorId>> successions_;
  /// Those who have written in the personal lane, which comes from nobody else.
  std::set<ActorId> owners_;
  Keys keys_;
  /// Worked out on first use, since most processes never ask.
  mutable std::map<ProjectId, Members> members_;
};

/// A person's `global` needs no random nonce, so all of their machines agree on its id.
inline constexpr log::Nonce kGlobalNonce{};
[[nodiscard]] ProjectId global_project(const ActorId& actor);

}  // namespace sayso::belief
