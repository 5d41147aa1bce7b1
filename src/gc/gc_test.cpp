#include "gc/gc.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "base/testing.h"
#include "memory/acts.h"
#include "memory/entries.h"
#include "memory/proposals.h"
#include "memory/push.h"
#include "memory/usage.h"

namespace sayso::gc {
namespace {

using belief::Status;
using log::Channel;
using log::Kind;
using memory::Surface;
using std::chrono::days;
using std::chrono::hours;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::SizeIs;
using testing::UnorderedElementsAre;

constexpr const char* kRule = "Invoices are rounded to whole cents";

/// One project, with a clock that the test moves.
class Gc : public testing::Test {
 protected:
  template <typename Work>
  EventId write(Work work) {
    memory::Writer writer(engine);
    const EventId id = work(writer, memory::enter_project(writer, place, {}));
    writer.commit();
    now += std::chrono::seconds{1};
    return id;
  }

  EventId say(Channel channel, memory::Draft draft) {
    draft.is_bulk = true;
    return write([&](memory::Writer& writer, const ProjectId& project) {
      return memory::write(writer, project, {draft, engine.settings()}, channel).id;
    });
  }

  /// Without the judgement of a write, as an older release would have left it.
  EventId plant(Channel channel, Kind kind, const std::string& text, log::Origin origin = {}) {
    return write([&](memory::Writer& writer, const ProjectId& project) {
      const memory::Draft draft{.statement = {.text = text, .kind = kind}, .origin = origin};
      return writer.append(memory::saying(project, draft, channel));
    });
  }

  EventId hold(Channel channel, const std::string& text) {
    const EventId id = plant(channel, Kind::note, text);
    write([&](memory::Writer& writer, const ProjectId& project) {
      memory::Act act = memory::act_about(id, project, belief::Form::claim, log::EventType::hold,
                                          Channel::automatic);
      act.operands.grounds = {log::Ground::burst};
      return writer.append(act);
    });
    return id;
  }

  void use(const EventId& id, Surface surface) {
    memory::Scratch scratch(engine.home());
    memory::Uses(scratch).record({id, now, scope().project.value(), "claude", "s", surface});
  }

  /// Each day a session is shown the memory.
  void work(int count, const EventId& id, Surface surface = Surface::card) {
    for (int day = 0; day < count; ++day) {
      now += days{1};
      use(id, surface);
    }
  }

  memory::Scope scope() { return memory::scope_of(engine, place); }
  Report run(Mode mode = Mode::for_real) { return collect(engine, scope(), mode); }
  Status status(const EventId& id) { return memory::require_entry(engine, id).status; }
  recall::Block card() { return memory::card(engine, scope(), memory::Audience::session).block; }

  static std::vector<EventId> ids(const std::vector<recall::Entry>& entries) {
    std::vector<EventId> all;
    all.reserve(entries.size());
    for (const recall::Entry& entry : entries) all.push_back(entry.memory.id);
    return all;
  }

  const memory::Caller user{.channel = Channel::user};
  const TemporaryFolder folder;
  const memory::Place place{.name = "shop"};
  Instant now = std::chrono::sys_days{std::chrono::year{2026} / 3 / 1} + hours{9};
  memory::Engine engine{{.root = folder / "home"},
                        {.model = "none", .background = false},
                        {.access = store::Access::write, .clock = [this] { return now; }}};
};

TEST_F(Gc, ForgetsOnlyTheOldIdleTodosOfAgents) {
  const EventId old = plant(Channel::agent, Kind::todo, "Rename the cart module");
  const EventId used = plant(Channel::agent, Kind::todo, "Speed up invoices");
  const EventId pinned = plant(Channel::agent, Kind::todo, "Rotate the certificates");
  memory::pin(engine, scope(), user, pinned.hex());
  plant(Channel::user, Kind::todo, "Write a changelog");
  plant(Channel::agent, Kind::fact, kRule);
  plant(Channel::import, Kind::todo, "Translate the shop");
  plant(Channel::agent, Kind::todo, "Drop old browsers", {.source_key = log::SourceKey{}});
  work(30, old);
  plant(Channel::agent, Kind::todo, "Add a dark theme");
  work(31, old);
  use(used, Surface::recall);

  EXPECT_THAT(ids(run(Mode::dry_run).expired), ElementsAre(old));
  EXPECT_EQ(status(old), Status::current);
  EXPECT_THAT(ids(run().expired), ElementsAre(old));
  EXPECT_EQ(status(old), Status::forgotten);
  EXPECT_THAT(run().expired, IsEmpty());

  now += hours{1};
  say(Channel::agent, {.statement = {.text = "Rename the cart module", .kind = Kind::todo}});
  EXPECT_EQ(status(old), Status::current);
}

TEST_F(Gc, KeepsTheNewestDigestsHoweverOld) {
  const EventId oldest = plant(Channel::automatic, Kind::session, "Session 0");
  for (int number = 1; number <= 30; ++number) {
    plant(Channel::automatic, Kind::session, fmt::format("Session {}", number));
  }
  work(61, oldest);
  EXPECT_THAT(ids(run().expired), ElementsAre(oldest));
}

TEST_F(Gc, FindsNothingIdleAfterAHoliday) {
  const EventId todo = plant(Channel::agent, Kind::todo, "Rename the cart module");
  work(3, todo);
  now += days{365};
  work(3, todo);
  const Report report = run();
  EXPECT_THAT(report.expired, IsEmpty());
  EXPECT_THAT(report.demoted, IsEmpty());
}

TEST_F(Gc, ExpiresNothingForAWeekAfterTheClockJumps) {
  const EventId todo = plant(Channel::agent, Kind::todo, "Rename the cart module");
  work(15, todo);
  EXPECT_FALSE(run().expiry_resumes);
  now += days{400};
  EXPECT_EQ(run().expiry_resumes, now + days{7});
  now += days{6};
  EXPECT_THAT(run().expired, IsEmpty());
  now += days{1};
  EXPECT_THAT(ids(run().expired), ElementsAre(todo));
}

TEST_F(Gc, ReportsLapsedHoldsAndLaterErasesTheAutomaticOnesWithoutABan) {
  const EventId agents = hold(Channel::agent, "Deploy on Tuesdays");
  const EventId automatic = hold(Channel::automatic, kRule);
  EXPECT_THAT(run().lapsed, IsEmpty());
  now += days{15};
  EXPECT_THAT(run().lapsed, UnorderedElementsAre(agents, automatic));
  now += days{15};
  const Report report = run();
  EXPECT_THAT(report.lapsed, ElementsAre(agents));
  EXPECT_THAT(report.erased, ElementsAre(automatic));
  EXPECT_FALSE(engine.store().memory(automatic));
  EXPECT_EQ(status(say(Channel::agent, {.statement = {.text = kRule}})), Status::current);
}

TEST_F(Gc, ReordersTheCardFromMidnightAndLeavesBeliefsAlone) {
  const EventId needed = plant(Channel::agent, Kind::fact, kRule);
  const EventId sometimes = plant(Channel::agent, Kind::fact, "Staging is in Frankfurt");
  const EventId idle = plant(Channel::agent, Kind::fact, "The logo is green");
  const EventId users = plant(Channel::user, Kind::fact, "We ship worldwide");
  work(12, idle);
  work(3, needed, Surface::fetch);
  for (int time = 0; time < 3; ++time) use(sometimes, Surface::notes);
  const auto order = [&] {
    std::vector<EventId> shown;
    for (const recall::Shown& item : card().items) shown.push_back(item.entry.memory.id);
    return shown;
  };
  ASSERT_THAT(order(), ElementsAre(users, idle, sometimes, needed));
  const std::string morning = card().text;
  const std::uint64_t events = engine.store().count_events();

  const Report report = run();
  EXPECT_THAT(report.reinforced, ElementsAre(needed));
  EXPECT_THAT(report.demoted, ElementsAre(idle));
  EXPECT_EQ(engine.store().count_events(), events);
  now += hours{14};
  EXPECT_EQ(card().text, morning);
  now += hours{1};
  EXPECT_THAT(order(), ElementsAre(users, needed, sometimes, idle));

  const std::string next_morning = card().text;
  use(idle, Surface::recall);
  EXPECT_THAT(run().demoted, IsEmpty());
  EXPECT_EQ(card().text, next_morning);
}

TEST_F(Gc, SuggestsAFewMergesADayAndNoneTwice) {
  for (const char* claim : {"Invoices are rounded to whole cents", "Staging runs in Frankfurt",
                            "Thumbnails are cached for guests", "Deploys happen on Tuesdays",
                            "Passwords are hashed with Argon2", "Search is backed by Lucene"}) {
    plant(Channel::agent, Kind::fact, claim);
    plant(Channel::agent, Kind::fact, fmt::format("Note that the {}", claim));
  }
  EXPECT_THAT(run(Mode::dry_run).suggested, SizeIs(5));
  EXPECT_THAT(run().suggested, SizeIs(5));
  EXPECT_THAT(run().suggested, IsEmpty());
  now += days{1};
  EXPECT_THAT(run().suggested, SizeIs(1));
  now += days{1};
  EXPECT_THAT(run().suggested, IsEmpty());
  EXPECT_THAT(memory::proposals_in(engine, scope().own), SizeIs(6));
}

TEST_F(Gc, SuggestsThatEntitiesWithLikeNamesBeMerged) {
  say(Channel::user, {.statement = {.text = kRule, .entities = {{.name = "billing service"}}}});
  say(Channel::user, {.statement = {.text = "Staging is in Frankfurt",
                                    .entities = {{.name = "BillingServices"}}}});
  const Report report = run();
  ASSERT_THAT(report.suggested, SizeIs(1));
  EXPECT_THAT(report.suggested[0].entities,
              UnorderedElementsAre("billing service", "BillingServices"));
  now += days{1};
  EXPECT_THAT(run().suggested, IsEmpty());
}

TEST_F(Gc, TellsANewValueFromAClaimAboutSomethingElse) {
  const EventId old = plant(Channel::user, Kind::fact, "The upload timeout is 30 seconds");
  const EventId recent = plant(Channel::user, Kind::fact, "The upload timeout is 60 seconds");
  plant(Channel::user, Kind::fact, "The staging database runs in Frankfurt");
  plant(Channel::user, Kind::fact, "The production database runs in Dublin");
  EXPECT_THAT(run().suggested,
              ElementsAre(log::Motion{.action = log::Action::replace, .claims = {old, recent}}));
}

TEST_F(Gc, NeverSuggestsThatAnAgentsClaimFollowAUsers) {
  plant(Channel::user, Kind::fact, kRule);
  plant(Channel::agent, Kind::fact, fmt::format("Note that the {}", kRule));
  EXPECT_THAT(run().suggested, IsEmpty());
}

TEST_F(Gc, RunsByItselfOnceADay) {
  const EventId todo = plant(Channel::agent, Kind::todo, "Rename the cart module");
  work(59, todo);
  now += days{1} - hours{1};
  collect_daily(engine);
  now += hours{2};
  collect_daily(engine);
  EXPECT_EQ(status(todo), Status::current);
  now += days{1};
  collect_daily(engine);
  EXPECT_EQ(status(todo), Status::forgotten);
}

TEST_F(Gc, HasOnlyTheLatestUsesToGoBy) {
  memory::Scratch scratch(engine.home());
  memory::Uses uses(scratch);
  const auto first = log::random<EventId>();
  const store::sqlite::Atomic atomic(scratch.database(), store::sqlite::Mode::write);
  uses.record({.memory = first, .at = now});
  for (std::size_t count = 1; count < memory::Uses::kMostUses; ++count) uses.record({.at = now});
  EXPECT_THAT(uses.of(first), SizeIs(1));
  uses.record({.at = now + hours{1}});
  EXPECT_THAT(uses.of(first), IsEmpty());
  EXPECT_THAT(uses.since(now + hours{1}), SizeIs(1));
}

}  // namespace
}  // namespace sayso::gc
