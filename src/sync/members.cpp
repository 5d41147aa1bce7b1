#include "sync/members.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "memory/entries.h"
#include "sync/folders.h"
#include "sync/spelling.h"
#include "text/ascii.h"
#include "text/clean.h"
#include "text/unicode.h"

namespace sayso::sync {
namespace {

using log::EventType;
using log::Role;

constexpr std::array kRoles = {Role::reader, Role::writer, Role::admin};
constexpr std::size_t kMostNameBytes = 32;
constexpr std::string_view kIntroduction = "sayso-id-";

memory::Act word_on(const ProjectId& project, const ActorId& member, std::optional<Role> role,
                    std::string_view name = {}) {
  memory::Act act{.project = project,
                  .lane = log::Lane::members,
                  .type = role ? EventType::admit : EventType::dismiss,
                  .channel = log::Channel::user,
                  .operands = {.other_actor = member, .role = role}};
  if (!name.empty()) act.content = log::Content{.statement = {.text = clean_name(name)}};
  return act;
}

/// A machine that has joined another as its own can still sign as the person that it was.
bool can_sign_as_founder(Engine& engine, const belief::Project& project) {
  return project.founder &&
         engine.registry().keys().signs_until(*project.founder, self_of(engine).key.public_key()) ==
             belief::kForever;
}

}  // namespace

std::string_view name_of(Role role) {
  if (role == Role::reader) return "reader";
  return role == Role::admin ? "admin" : "writer";
}

Role parse_role(std::string_view written) {
  const auto* role =
      std::ranges::find(kRoles, text::comparable(written), [](Role each) { return name_of(each); });
  if (role != kRoles.end()) return *role;
  throw Error(Failure::usage, "that is no role", "give reader, writer or admin");
}

std::string clean_name(std::string_view name) {
  std::string kept = text::one_line(text::clean(text::prefix(name, kMostNameBytes)).text);
  std::ranges::replace(kept, ' ', '-');
  std::erase_if(kept, [](char c) {
    return text::ascii::is_ascii(c) && !text::ascii::is_alnum(c) &&
           !text::ascii::is_one_of(c, ".-_");
  });
  return kept;
}

std::string introduction_of(const Peer& peer) { return spelt(kIntroduction, log::encode(peer)); }

Peer parse_introduction(std::string_view written) {
  if (const auto bytes = unspelt(kIntroduction, written)) return log::decode<Peer>(*bytes);
  throw Error(Failure::usage, "that is no member's id, or it was not copied whole",
              "ask them for what `sayso member id` prints");
}

bool may_admit(Engine& engine, const ProjectId& project) {
  const belief::Project& known = engine.registry().projects().at(project);
  return known.has_team() ? engine.registry().role(project, self_of(engine).actor) == Role::admin
                          : can_sign_as_founder(engine, known);
}

void require_admin(Engine& engine, const ProjectId& project) {
  if (may_admit(engine, project)) return;
  const std::string name = engine.registry().name(project);
  if (engine.registry().projects().at(project).has_team()) {
    throw Error(Failure::denied, "only an admin of " + name + " can do that",
                "ask one; `sayso member list` shows them");
  }
  throw Error(Failure::denied, name + " was founded with a key that this machine does not have",
              "do it on the machine that founded it, or share it by `sayso export --team`");
}

void open_team(Writer& writer, const ProjectId& project, std::string_view name) {
  const belief::Project known = writer.engine().registry().projects().at(project);
  if (known.has_team()) return;
  require_admin(writer.engine(), project);
  // The first founding lies among the claims, which nobody takes before they know the members.
  writer.append({.project = project,
                 .lane = log::Lane::members,
                 .type = EventType::found,
                 .channel = log::Channel::user,
                 .operands = {.nonce = known.nonce},
                 .content = log::Content{.statement = {.text = known.name.get().written}},
                 .actor = known.founder});
  memory::Act own = word_on(project, writer.actor(), Role::admin, name);
  own.actor = known.founder;
  writer.append(std::move(own));
  name_here(writer, project, known.name.get().written);
  lead_here(writer, project, known.hints);
}

void admit(Writer& writer, const ProjectId& project, const Admittance& admittance) {
  if (writer.engine().registry().role(project, admittance.peer.actor) >= admittance.role) return;
  require_admin(writer.engine(), project);
  memory::Act act = word_on(project, admittance.peer.actor, admittance.role, admittance.name);
  act.operands.other_key = admittance.peer.key;
  writer.append(std::move(act));
}

void add_member(Engine& engine, const ProjectId& project, const Caller& caller,
                const Admittance& admittance, std::string_view own_name) {
  caller.require_user("change who is in a project");
  Writer writer(engine);
  open_team(writer, project, own_name);
  admit(writer, project, admittance);
  writer.commit();
}

ActorId find_member(Engine& engine, const ProjectId& project, std::string_view typed) {
  const std::string wanted = text::comparable(typed);
  std::vector<ActorId> found;
  for (const auto& [actor, member] : engine.registry().members(project)) {
    if ((!wanted.empty() && text::comparable(member.name) == wanted) ||
        (wanted.size() >= memory::kShortestPrefix && actor.hex().starts_with(wanted))) {
      found.push_back(actor);
    }
  }
  if (found.size() == 1) return found.front();
  throw Error(Failure::not_found,
              fmt::format("{} member is called \"{}\"", found.empty() ? "no" : "more than one",
                          clean_name(typed)),
              "give an id from `sayso member list`");
}

void set_role(Engine& engine, const ProjectId& project, const Caller& caller, const ActorId& member,
              std::optional<Role> role) {
  caller.require_user("change who is in a project");
  Writer writer(engine);
  require_admin(engine, project);
  if (member == engine.registry().projects().at(project).founder) {
    throw Error(Failure::denied, "a project's founder is its admin for good",
                "start another project with `sayso project new`");
  }
  if (member == writer.actor()) {
    throw Error(Failure::denied, "you cannot change your own role",
                "ask another admin, or leave with `sayso unshare`");
  }
  if (engine.registry().role(project, member) == role) return;
  writer.append(word_on(project, member, role));
  writer.commit();
}

}  // namespace sayso::sync
