// Machines with real stores, and lines between them that need no socket.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "base/testing.h"
#include "memory/erase.h"
#include "memory/remember.h"
#include "sync/door.h"
#include "sync/folders.h"
#include "sync/hub.h"
#include "sync/joining.h"
#include "sync/outbox.h"
#include "sync/round.h"

namespace sayso::sync {

inline const Caller kUser{.channel = log::Channel::user};
inline const Caller kAgent{.agent = "claude"};
inline const memory::Place kShop{.name = "shop"};

class Node {
 public:
  Node(const std::string& name, const Instant& time) : address(name + ":1"), time_(time) { open(); }

  void open() {
    engine.emplace(memory::Home{folder / "home", folder / "models"},
                   memory::Settings{.model = "none", .background = false},
                   memory::EngineOptions{.access = store::Access::write,
                                         .clock = [this] { return time_ + skew; }});
  }

  EventId say(const std::string& text, const Caller& caller = kUser, bool is_private = false) {
    return remember(*engine, kShop, caller, {.statement = {.text = text}, .is_private = is_private})
        .entry.memory.id;
  }

  void purge(const EventId& id) {
    carry_out(*engine, kUser,
              plan_purge_of_memory(*engine, all_projects(*engine), kUser, id.hex(),
                                   memory::Versions::with_its_words));
  }

  ProjectId project() { return scope_of(*engine, kShop).project.value(); }
  ActorId actor() { return self_of(*engine).actor; }
  bool has(const EventId& id) { return engine->store().event(id).has_value(); }
  std::string status(const EventId& id) {
    const auto memory = engine->store().memory(id);
    return memory ? std::string(name_of(memory->status(engine->now()))) : "absent";
  }

  /// All that it would give the other.
  Envelopes all_for(Node& other) {
    const Reach reach(*engine, other.actor());
    Envelopes events;
    each_leaving(*engine, reach, all_ranges(*engine, reach),
                 [&](const log::Event& event) { events.push_back(event.envelope); });
    return events;
  }

  Tally take(Node& sender, const Envelopes& events, Delivery delivery = Delivery::brought) {
    return receive(*engine, sender.actor(), delivery, open_all(events));
  }

  TemporaryFolder folder;
  std::string address;
  Pin pin = log::random<Pin>();
  std::chrono::hours skew{};
  std::optional<Engine> engine;

 private:
  const Instant& time_;
};

class Network {
 public:
  Node& add(const std::string& name) {
    return nodes_.try_emplace(name + ":1", name, time).first->second;
  }

  static Code invite_to(Node& hub, Invitation invitation = {}) {
    invitation.expires = hub.engine->now() + std::chrono::hours{1};
    if (invitation.purpose == Purpose::member) {
      invitation.project = share(*hub.engine, kShop, kUser, std::nullopt);
    }
    return invite(*hub.engine, kUser, invitation, hub.address, hub.pin, "");
  }

  void join(Node& node, Node& hub, const Invitation& invitation = {}) {
    std::ignore = sync::join(*node.engine, kUser, invite_to(hub, invitation), {}, dial());
    if (const Round round = sync(node, hub); round.failure) throw Error(*round.failure);
  }

  Round sync(Node& node, Node& hub) {
    time += std::chrono::seconds{1};
    return sync_with(*node.engine, kHubs.find(node.engine->store(), hub.pin).value(), dial(),
                     no_progress);
  }

  Dial dial() {
    return [this](const Hub& hub) { return std::make_unique<Wire>(*this, nodes_.at(hub.address)); };
  }

  Instant time = from_unix_ms(1'800'000'000'000);
  /// Sees each request and each reply, and may change it or throw.
  std::function<void(std::string_view route, std::string& message, bool is_reply)> meddle =
      [](std::string_view, std::string&, bool) {};

 private:
  class Wire final : public Line {
   public:
    Wire(Network& network, Node& hub) : network_(network), hub_(hub) {}

    std::string call(std::string_view route, const Pass& pass, const std::string& body) override {
      std::string request = body;
      network_.meddle(route, request, false);
      hub_.engine->store().refresh();
      EXPECT_LE(request.size(), admit_message(*hub_.engine, hub_.pin, route, pass));
      std::string reply = answer_message(*hub_.engine, route, pass, request);
      network_.meddle(route, reply, true);
      return reply;
    }

   private:
    Network& network_;
    Node& hub_;
  };

  std::map<std::string, Node> nodes_;
};

}  // namespace sayso::sync
