#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <array>
#include <random>

#include "belief/fold.h"
#include "store/testing.h"

namespace sayso::store {
namespace {

using belief::Memory;
using log::Channel;
using log::EventType;
using log::Relation;

/// Three writers act on two projects, with few enough subjects and values that they collide, and
/// with clocks that disagree. Nothing checks their rights: that is the fold's job.
class History {
 public:
  History(std::uint32_t seed, int acts) : random_(seed) {
    for (std::size_t index = 0; index < projects_.size(); ++index) {
      const log::Nonce nonce{{1}};
      projects_.at(index) = log::project_id(writers_.at(index).actor(), nonce);
      events_.push_back(writers_.at(index).write({.stream = {.project = projects_.at(index)},
                                                  .type = EventType::found,
                                                  .operands = {.nonce = nonce}}));
    }
    for (int act = 0; act < acts; ++act) add_act(act);
  }

  [[nodiscard]] const std::vector<log::Event>& events() const { return events_; }
  [[nodiscard]] std::vector<ProjectId> projects() const {
    return {projects_.begin(), projects_.end()};
  }

  /// Every event, in any order, some twice, and some of those without their content.
  std::vector<log::Event> delivery() {
    std::vector<log::Event> delivery = events_;
    for (const log::Event& event : events_) {
      if (!one_in(3)) continue;
      log::Envelope copy = event.envelope;
      if (one_in(2)) copy.content.reset();
      delivery.push_back(log::unpack(copy));
    }
    std::ranges::shuffle(delivery, random_);
    return delivery;
  }

  bool one_in(std::size_t odds) { return random_() % odds == 0; }

 private:
  template <typename Items>
  auto& any(Items& items) {
    return items[random_() % items.size()];
  }

  Instant near(int act) { return from_unix_ms(act + static_cast<int>(random_() % 10)); }
  std::optional<Instant> perhaps_near(int act) {
    return one_in(5) ? std::optional(near(act)) : std::nullopt;
  }

  void add_act(int act) {
    constexpr std::array kChannels = {Channel::user, Channel::user, Channel::agent,
                                      Channel::import};
    log::Header header{.stream = {.project = projects_.at(one_in(4) ? 1 : 0)},
                       .clock = {near(act)},
                       .channel = any(kChannels)};
    if (claims_.empty() || one_in(2)) {
      add_claim(std::move(header), act);
      return;
    }

    using enum EventType;
    constexpr std::array kTypes = {tombstone, tombstone, tombstone, forget,   forget, pin,
                                   unpin,     unrelate,  unrelate,  relate,   hold,   retract,
                                   demote,    release,   unite,     separate, admit,  succeed};
    header.type = any(kTypes);
    if (log::is_registry_type(header.type)) {
      header.stream.lane = log::Lane::personal;
      header.operands = {.other_project = any(projects_),
                         .other_actor = any(writers_).actor(),
                         .role = log::Role::admin};
    } else {
      header.links = {{Relation::about, any(claims_)}};
      if (header.type == unrelate) header.links.push_back({Relation::about, any(claims_)});
      if (header.type == relate || (header.type == tombstone && one_in(2)))
        header.links.push_back({Relation::replaces, any(claims_)});
    }
    events_.push_back(any(writers_).write(std::move(header)));
  }

  void add_claim(log::Header header, int act) {
    constexpr std::array kSubjects = {"", "queue", "queue", "cache"};
    constexpr std::array kValues = {"red", "green", "blue", "black"};
    constexpr std::array kAgents = {"claude", "codex"};
    header.type = EventType::claim;
    for (const Relation relation :
         {Relation::restates, Relation::replaces, Relation::rewords, Relation::contradicts,
          Relation::overrules, Relation::revises, Relation::rests_on}) {
      if (!claims_.empty() && one_in(6)) header.links.push_back({relation, any(claims_)});
    }
    log::Content content{.statement = {.text = any(kValues),
                                       .subject_key = any(kSubjects),
                                       .valid_from = perhaps_near(act),
                                       .valid_until = perhaps_near(act + 10)},
                         .origin = {.at = perhaps_near(0), .agent = any(kAgents)}};
    if (one_in(3)) content.statement.metadata = {{any(kValues), true}};
    if (one_in(8)) {
      header.type = EventType::passage;
      content.statement.document = log::Document{.name = any(kValues)};
    }
    events_.push_back(any(writers_).write(std::move(header), content));
    claims_.push_back(events_.back().id);
  }

  std::mt19937 random_;
  std::array<log::TestWriter, 3> writers_{log::TestWriter("a"), log::TestWriter("b"),
                                          log::TestWriter("c")};
  std::array<ProjectId, 2> projects_;
  std::vector<log::Event> events_;
  std::vector<EventId> claims_;
};

/// The judge: the whole log at once, with no store and no clusters.
belief::Folded fold_whole(const std::vector<log::Event>& events) {
  belief::Registry registry;
  for (const log::Event& event : events) registry.apply(event);
  belief::Folded folded = belief::fold(events, registry);
  folded.rulings.clear();  // A store does not keep them.
  return folded;
}

belief::Folded held_by(Store& store, const History& history) {
  belief::Folded held{.memories =
                          store.memories({.projects = history.projects()}, Order::newest, 1000)};
  std::ranges::move(store.memories({.projects = history.projects(), .form = belief::Form::record},
                                   Order::newest, 1000),
                    std::back_inserter(held.memories));
  std::ranges::sort(held.memories, {}, &Memory::id);
  for (const log::Event& event : history.events()) {
    if (event.content && !store.event(event.id)->content) held.erased.insert(event.id);
  }
  return held;
}

void deliver(Store& store, History& history) {
  auto transaction = store.begin();
  for (const log::Event& event : history.delivery()) {
    transaction->append(event);
    if (history.one_in(4)) continue;
    transaction->commit();
    transaction = store.begin();
  }
  transaction->commit();
}

RC_GTEST_PROP(Convergence, ThreeWritersInAnyOrderFoldToWhatARebuildGives, ()) {
  History history(*rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint32_t>()),
                  *rc::gen::inRange(10, 90));
  const belief::Folded expected = fold_whole(history.events());
  RC_CLASSIFY(!expected.erased.empty(), "with erasures");
  RC_ASSERT(fold_whole(history.delivery()) == expected);

  for (int node = 0; node < 2; ++node) {
    const auto store = new_store();
    deliver(*store, history);
    RC_ASSERT(held_by(*store, history) == expected);
    RC_ASSERT(store->check(no_progress).empty());
    store->rebuild(no_progress);
    RC_ASSERT(held_by(*store, history) == expected);
  }
}

TEST(Convergence, TheHistoriesReachEveryOutcome) {
  std::set<belief::Status> statuses;
  std::size_t erased = 0;
  std::ptrdiff_t records = 0;
  for (std::uint32_t seed = 0; seed < 30; ++seed) {
    const belief::Folded folded = fold_whole(History(seed, 50).events());
    for (const Memory& memory : folded.memories) statuses.insert(memory.status(from_unix_ms(40)));
    erased += folded.erased.size();
    records += std::ranges::count(folded.memories, belief::Form::record, &Memory::form);
  }
  EXPECT_EQ(statuses.size(), 9);
  EXPECT_GT(erased, 20);
  EXPECT_GT(records, 20);
}

}  // namespace
}  // namespace sayso::store
