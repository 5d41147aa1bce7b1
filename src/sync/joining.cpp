#include "sync/joining.h"

#include <algorithm>
#include <ranges>

#include "memory/restore.h"
#include "sync/folders.h"
#include "sync/hub.h"
#include "sync/machines.h"
#include "sync/members.h"
#include "sync/reach.h"

namespace sayso::sync {
namespace {

/// Appends those that are sound, whatever the door would say: they are what opens it.
void take_credentials(Writer& writer, const ActorId& actor, const Envelopes& credentials) {
  std::vector<log::Event> acts;
  std::ranges::transform(credentials, std::back_inserter(acts), log::verify);
  std::ranges::sort(acts, {}, [](const log::Event& act) { return act.header.clock; });
  for (const log::Event& act : acts) {
    if (is_credential(act.header) && act.header.actor == actor &&
        !judge_origin(writer.engine().registry(), act.header)) {
      writer.transaction().append(act);
    }
  }
}

void require_current(Engine& engine, const Peer& peer, const char* whose, const char* next_step) {
  if (is_current(engine, peer, {})) return;
  throw Error(Failure::denied, std::string(whose) + " key has been revoked", next_step);
}

/// It would lose its place in those teams, and its other machines would not know it.
void refuse_if_committed(Engine& engine) {
  const ActorId me = self_of(engine).actor;
  const auto& projects = engine.registry().projects();
  if (engine.registry().keys().of(me).empty() &&
      std::ranges::none_of(std::views::values(projects), &belief::Project::has_team)) {
    return;
  }
  throw Error(Failure::conflict, "this machine is already in a team, or one of several of yours",
              "invite from this machine, and join from the other");
}

void become(Writer& writer, const Caller& caller, const Peer& hub) {
  const ActorId& actor = hub.actor;
  if (!is_current(writer.engine(), {actor, writer.key().public_key()}, {})) {
    throw Error(Failure::denied, "the hub has not enrolled this machine", "ask for a new code");
  }
  const ActorId former = writer.actor();
  if (former == actor) return;
  // So that the other machine can revoke this one's key in the projects that it has founded, too.
  enrol(writer, hub.key);
  writer.change_actor(actor);
  memory::append_succession(writer, former, caller);
}

}  // namespace

Welcome welcome(Engine& engine, const Peer& caller, const Knock& knock) {
  Writer writer(engine);
  const Invitation invitation = redeem(writer, knock.secret);
  Peer newcomer = caller;
  if (invitation.purpose == Purpose::machine) {
    newcomer.actor = writer.actor();
    if (!is_current(engine, newcomer, {})) enrol(writer, caller.key);
  } else {
    take_credentials(writer, caller.actor, knock.credentials);
  }
  require_current(engine, newcomer, "this machine's",
                  invitation.purpose == Purpose::machine
                      ? "run `sayso machine rotate`, and join again"
                      : "import a backup of this store into a new SAYSO_HOME, and join from there");

  if (invitation.project) {
    if (!shared_projects(engine).contains(*invitation.project)) {
      throw Error(Failure::denied, "the hub no longer shares that project", "ask for a new code");
    }
    const bool is_known = engine.registry().role(*invitation.project, caller.actor).has_value();
    if (!is_known || may_admit(engine, *invitation.project)) {
      admit(writer, *invitation.project,
            {caller, invitation.role, invitation.name.empty() ? knock.name : invitation.name});
    }
  } else if (invitation.purpose == Purpose::hosting && knock.project) {
    expect_project(writer, *knock.project, knock.project_name, caller.actor, std::nullopt);
  }
  writer.commit();
  return {writer.key().public_key(), credentials_of(engine, writer.actor()), invitation.project};
}

Joined join(Engine& engine, const Caller& caller, const Code& code, const JoinOptions& options,
            const Dial& dial) {
  caller.require_user("join a hub");
  const Self self = self_of(engine);
  Knock knock{code.secret, clean_name(options.name), credentials_of(engine, self.actor)};
  if (code.purpose == Purpose::machine && code.actor != self.actor) refuse_if_committed(engine);
  if (code.purpose == Purpose::hosting) {
    knock.project = options.brought;
    knock.project_name = engine.registry().name(options.brought.value());
    require_shareable(engine, *knock.project);
    require_admin(engine, *knock.project);
  }

  Joined joined{.hub = {code.address, code.pin, code.actor}};
  const auto reply = Conversation(self, joined.hub, dial).ask<Welcome>(route::kJoin, knock);
  joined.hub.key = reply.key;
  Writer writer(engine);
  take_credentials(writer, code.actor, reply.credentials);
  require_current(engine, {code.actor, reply.key}, "the hub's", "ask for a code from another hub");
  if (code.purpose == Purpose::machine) {
    become(writer, caller, {code.actor, reply.key});
  } else if (code.purpose == Purpose::hosting) {
    joined.project = knock.project;
    list_project(writer, *joined.project, options.sends_passages);
    open_team(writer, *joined.project, options.name);
    admit(writer, *joined.project, {{code.actor, reply.key}, log::Role::admin, "hub"});
  } else if (reply.project) {
    joined.project = reply.project;
    expect_project(writer, *reply.project, code.project_name, code.actor, options.sends_passages);
  }
  kHubs.put(writer.transaction(), code.pin, joined.hub);
  writer.commit();
  return joined;
}

}  // namespace sayso::sync
