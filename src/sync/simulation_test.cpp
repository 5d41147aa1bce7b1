// Five machines, and all that can go wrong between them short of ill will.
#include <sodium.h>

#include <algorithm>
#include <fstream>
#include <random>

#include "base/process.h"
#include "memory/acts.h"
#include "memory/verify.h"
#include "sync/aside.h"
#include "sync/erasures.h"
#include "sync/machines.h"
#include "sync/testing.h"

namespace sayso::sync {
namespace {

using std::chrono::hours;

constexpr int kSteps = 250;
constexpr std::size_t kAnySize = std::size_t{1} << 30;

/// While it lives, keys, salts and ids come from the seed too, so that a run can be repeated.
class SeededSodium {
 public:
  explicit SeededSodium(unsigned seed) {
    std::ignore = log::random<log::Nonce>();  // Starts the library, which draws for itself.
    generator.seed(seed);
    randombytes_set_implementation(&seeded);
  }
  SeededSodium(const SeededSodium&) = delete;
  SeededSodium& operator=(const SeededSodium&) = delete;
  ~SeededSodium() { randombytes_set_implementation(&randombytes_sysrandom_implementation); }

 private:
  static void fill(void* bytes, std::size_t size) {
    std::generate_n(static_cast<unsigned char*>(bytes), size, std::ref(generator));
  }

  static inline std::mt19937 generator;
  static inline randombytes_implementation seeded{.buf = fill};
};

class Simulation : public testing::TestWithParam<unsigned> {
 protected:
  /// Four people, of whom the second has two machines. Three of the machines are hubs.
  Simulation() {
    for (const char* name : {"a", "b", "c", "d", "e"}) nodes.push_back(&network.add(name));
    nodes[0]->say("queue: RabbitMQ");
    for (const auto& [node, hub] : links) {
      if (hub != 0) std::ignore = network.sync(*nodes[hub], *nodes[0]);
      const bool is_same_person = node == 4 && hub == 1;
      network.join(*nodes[node], *nodes[hub],
                   {.purpose = is_same_person ? Purpose::machine : Purpose::member});
    }
    // The last is so far ahead that its events must wait.
    nodes[1]->skew = hours{-7};
    nodes[2]->skew = hours{5};
    nodes[4]->skew = hours{30};
  }

  std::size_t below(std::size_t count) { return random() % count; }
  Node& any_node() { return *nodes[below(nodes.size())]; }

  std::optional<belief::Memory> any_claim(Node& node) {
    auto claims = node.engine->store().memories(
        {.projects = {node.project()}, .form = belief::Form::claim}, store::Order::newest, 20);
    std::ranges::sort(claims, {}, [](auto& claim) { return claim.statement.text; });
    return claims.empty() ? std::nullopt : std::optional(claims[below(claims.size())]);
  }

  void say() {
    constexpr std::array kSubjects = {"queue", "database", "linter", "editor"};
    const std::string text = std::string(kSubjects.at(below(4))) + ": v" + std::to_string(below(6));
    any_node().say(text, below(2) == 0 ? kUser : kAgent);
  }

  void judge() {
    Node& node = any_node();
    const std::array verdicts{memory::forget, memory::pin, memory::confirm, memory::demote};
    const auto verdict = verdicts.at(below(verdicts.size()));
    if (const auto claim = any_claim(node)) {
      verdict(*node.engine, all_projects(*node.engine), kUser, claim->id.hex());
    }
  }

  void tell_secret() {
    Node& node = any_node();
    const std::string word = "swordfish" + std::to_string(secrets.size()) + "x";
    secrets.push_back({word, node.say(word + ": the password"), &node});
  }

  /// By its author, or by the founder.
  void purge_secret() {
    if (secrets.empty()) return;
    Told& secret = secrets[below(secrets.size())];
    Node& node = below(2) == 0 ? *secret.teller : *nodes[0];
    if (node.status(secret.id) == "absent") return;
    node.purge(secret.id);
    // A purge that is lost with a restored store was never made.
    secret.is_purged |= &node != nodes[3];
  }

  /// The line may break at any message, and pages come shuffled and with repeats.
  void sync_badly() {
    const auto [node, hub] = links.at(below(links.size()));
    if (sides.at(node) != sides.at(hub)) return;
    network.meddle = [&](std::string_view route, std::string& message, bool is_reply) {
      if (below(12) == 0) throw Error(Failure::system, "the line broke", "try again");
      if (route != route::kPull || !is_reply) return;
      auto page = log::decode<Page>(message);
      page.events = jumbled(page.events, page.events.size());
      message = log::encode(page);
    };
    std::ignore = network.sync(*nodes[node], *nodes[hub]);
    network.meddle = Network().meddle;
  }

  /// A few events out of all order, as from a bundle of which most was lost.
  void scatter() {
    Node& from = any_node();
    Node& to = any_node();
    if (&from != &to) to.take(from, jumbled(from.all_for(to), 10), Delivery::fetched);
  }

  Envelopes jumbled(Envelopes events, std::size_t most) {
    std::ranges::shuffle(events, random);
    events.resize(std::min(events.size(), most));
    for (std::size_t at = events.size() / 3; at-- > 0;) events.push_back(Envelopes(events).at(at));
    return events;
  }

  /// Into the same file, so that the store cannot tell and goes on in its old streams.
  void swap_with_backup(Node& node, bool is_restore) {
    node.engine.reset();
    const Path file = node.folder / "home" / "store.db";
    if (is_restore) {
      std::ofstream(file, std::ios::binary) << backup;
    } else {
      backup = read_file(file, kAnySize).value();
    }
    node.open();
  }

  void partition() {
    std::ranges::generate(sides, [&] { return below(3) == 0; });
  }

  void rotate() { rotate_key(*nodes[2]->engine, kUser); }

  void step() try {
    network.time += std::chrono::minutes{below(20)};
    constexpr std::array kMoves = {&Simulation::say,         &Simulation::judge,
                                   &Simulation::tell_secret, &Simulation::purge_secret,
                                   &Simulation::scatter,     &Simulation::partition,
                                   &Simulation::rotate,      &Simulation::sync_badly};
    std::discrete_distribution<std::size_t> odds{30, 10, 5, 5, 8, 4, 1, 37};
    (this->*kMoves.at(odds(random)))();
  } catch (const Error& error) {
    // Not every verdict fits every claim.
    if (error.failure() != Failure::invalid && error.failure() != Failure::denied) throw;
  }

  void fork() {
    Node& node = *nodes[3];
    node.say("branch: first");
    ASSERT_FALSE(network.sync(node, *nodes[0]).failure);
    swap_with_backup(node, true);
    node.say("branch: second");
  }

  void heal() {
    network.time += hours{48};
    for (Node* node : nodes) node->skew = {};
    for (int pass = 0; pass < 5; ++pass) {
      for (const auto& [node, hub] : links) {
        const Round round = network.sync(*nodes[node], *nodes[hub]);
        ASSERT_FALSE(round.failure) << round.failure->what();
      }
    }
  }

  static std::map<EventId, log::Envelope> shared_log(Node& node) {
    std::map<EventId, log::Envelope> events;
    node.engine->store().each_envelope([&](const EventId& id, const log::Envelope& envelope) {
      const log::Header header = log::decode_header(envelope.header);
      if ((is_credential(header) && node.engine->registry().role(node.project(), header.actor)) ||
          (header.stream.project == node.project() && header.stream.lane != log::Lane::personal)) {
        events[id] = envelope;
      }
    });
    return events;
  }

  static std::map<EventId, belief::Memory> beliefs(Node& node) {
    std::map<EventId, belief::Memory> memories;
    node.engine->store().each_memory(
        {.projects = {node.project()}}, store::Order::newest,
        [&](const belief::Memory& memory) { return memories.emplace(memory.id, memory).second; });
    return memories;
  }

  static bool holds(Node& node, const std::string& word) {
    return std::ranges::any_of(
        std::filesystem::directory_iterator(node.folder / "home"), [&](const auto& entry) {
          return entry.is_regular_file() &&
                 read_file(entry.path(), kAnySize).value().find(word) != std::string::npos;
        });
  }

  struct Told {
    std::string word;
    EventId id;
    Node* teller;
    bool is_purged = false;
  };

  SeededSodium sodium{GetParam()};
  std::mt19937 random{GetParam()};
  Network network;
  std::vector<Node*> nodes;
  /// (machine, its hub)
  const std::vector<std::pair<int, int>> links{{1, 0}, {2, 0}, {3, 0}, {4, 1}, {3, 2}, {4, 2}};
  std::array<bool, 5> sides{};
  std::vector<Told> secrets;
  std::string backup;
};

TEST_P(Simulation, EndsWithTheSameLogAndBeliefsEverywhere) {
  for (int count = 0; count < kSteps; ++count) {
    if (count == kSteps / 3) swap_with_backup(*nodes[3], false);
    if (count == 2 * kSteps / 3) fork();
    step();
  }
  // So that no seed goes without a purge.
  secrets.push_back({"marlin", nodes[1]->say("marlin: the password"), nodes[1], true});
  ASSERT_FALSE(network.sync(*nodes[1], *nodes[0]).failure);
  nodes[1]->purge(secrets.back().id);
  heal();

  const auto log = shared_log(*nodes[0]);
  EXPECT_GT(log.size(), 80);
  for (Node* node : nodes) {
    SCOPED_TRACE(node->address);
    EXPECT_TRUE(shared_log(*node) == log) << shared_log(*node).size() << " of " << log.size();
    EXPECT_TRUE(beliefs(*node) == beliefs(*nodes[0]));
    const memory::Verification verification = verify(*node->engine, no_progress);
    EXPECT_THAT(verification.log_problems, testing::IsEmpty());
    EXPECT_THAT(verification.other_problems, testing::IsEmpty());
    EXPECT_GT(verification.forks, 0);
    EXPECT_TRUE(wanted_events(*node->engine).empty());
    EXPECT_TRUE(events_set_aside(*node->engine).empty());
    EXPECT_TRUE(unconfirmed_erasures(*node->engine).empty());
    for (const Told& secret : secrets) {
      EXPECT_FALSE(secret.is_purged && holds(*node, secret.word)) << secret.word;
    }
  }
  for (const auto& [node, hub] : links) {
    EXPECT_EQ(network.sync(*nodes[node], *nodes[hub]).round_trips, 1);
  }
}

/// SAYSO_SIMULATIONS asks for more.
unsigned simulations() { return std::stoi(environment("SAYSO_SIMULATIONS").value_or("3")); }

INSTANTIATE_TEST_SUITE_P(Seeds, Simulation, testing::Range(1U, simulations() + 1));

}  // namespace
}  // namespace sayso::sync
