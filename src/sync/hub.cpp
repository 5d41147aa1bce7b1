#include "sync/hub.h"

#include "sync/door.h"
#include "sync/joining.h"
#include "sync/outbox.h"
#include "sync/tidying.h"

namespace sayso::sync {
namespace {

/// Enough to join, or to show a new key.
constexpr std::size_t kMostStrangersBytes = 256 * 1024;

Error not_a_member() {
  return {Failure::denied, "the hub shares nothing with this machine, which may have been removed",
          "ask for a new invitation; what you have stays yours"};
}

bool is_welcome(Engine& engine, const Peer& peer, const Envelopes& credentials = {}) {
  if (!is_current(engine, peer, credentials)) return false;
  const Reach reach(engine, peer.actor);
  return reach.is_own_machine() || !reach.projects().empty();
}

Inventory greet(Engine& engine, const Peer& caller, const Hello& hello) {
  if (!is_welcome(engine, caller, hello.credentials)) throw not_a_member();
  if (!is_current(engine, caller, {})) {
    receive(engine, caller.actor, Delivery::brought, open_all(hello.credentials));
  }
  if (is_mine(engine, caller.actor)) follow_own_machine(engine, hello.projects);

  const auto snapshot = engine.store().snapshot();
  Reach reach(engine, caller.actor);
  Inventory inventory{.projects = reach.projects(), .wanted = first_wanted(engine)};
  reach.narrow_to(hello.projects);
  for (const Holding& holding : take_stock(engine, reach)) {
    if (holding.may_leave) inventory.streams.push_back(holding.summary);
  }
  inventory.found = find_wanted(engine, reach, hello.wanted);
  return inventory;
}

Page give(Engine& engine, const Peer& caller, Page request) {
  const auto snapshot = engine.store().snapshot();
  return read_page(engine, Reach(engine, caller.actor), std::move(request.rest));
}

Tally take(Engine& engine, const Peer& caller, const Page& page) {
  Tally tally = receive(engine, caller.actor, Delivery::brought, open_all(page.events));
  if (page.rest.empty()) tidy_up(engine);
  return tally;
}

}  // namespace

std::size_t admit_message(Engine& engine, const Pin& pin, std::string_view route,
                          const Pass& pass) {
  pass.check(pin, route);
  const bool is_open = route == route::kJoin || route == route::kHello;
  if (!is_open && route != route::kPull && route != route::kPush) {
    throw Error(Failure::not_found, "the hub knows no such message", "upgrade sayso there");
  }
  if (is_welcome(engine, pass.sender)) return kMostMessageBytes;
  if (is_open) return kMostStrangersBytes;
  throw not_a_member();
}

std::string answer_message(Engine& engine, std::string_view route, const Pass& pass,
                           std::string_view body) {
  pass.check_body(body);
  const Peer& caller = pass.sender;
  if (route == route::kJoin) return log::encode(welcome(engine, caller, log::decode<Knock>(body)));
  if (route == route::kHello) return log::encode(greet(engine, caller, log::decode<Hello>(body)));
  // A body can be a long time coming.
  if (!is_welcome(engine, caller)) throw not_a_member();
  if (route == route::kPull) return log::encode(give(engine, caller, log::decode<Page>(body)));
  return log::encode(take(engine, caller, log::decode<Page>(body)));
}

}  // namespace sayso::sync
