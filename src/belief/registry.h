#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "log/event.h"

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
  std::optional<std::pair<log::Clock, EventId>> stamp_;
  T value_{};
};

struct Name {
  std::string written;
  std::string comparable;
};

struct Project {
  ProjectId id;
  Latest<Name> name;
  std::optional<ActorId> founder;
  Instant founded;
  /// With when each was last given. Of two projects that have a hint, the later has the better
  /// claim.
  std::map<Hint, log::Clock> hints;
  /// Who made whom an admin.
  std::set<std::pair<ActorId, ActorId>> appointments;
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

 private:
  void apply_user_act(const log::Event& event);
  void offer_name(Project& project, const log::Event& event);
  [[nodiscard]] std::vector<ActorId> selves(const ActorId& actor) const;

  std::map<ProjectId, Project> projects_;
  std::map<std::string, std::set<ProjectId>> by_name_;
  std::map<ProjectId, std::map<ProjectId, Latest<bool>>> united_;
  std::map<ActorId, std::set<ActorId>> successions_;
  /// For an actor and a key, the keys that enrolled it.
  std::map<std::pair<ActorId, log::PublicKey>, std::set<log::PublicKey>> sponsors_;
};

/// A person's `global` needs no random nonce, so all of their machines agree on its id.
inline constexpr log::Nonce kGlobalNonce{};
[[nodiscard]] ProjectId global_project(const ActorId& actor);

}  // namespace sayso::belief
