// Retracting and purging where links and holds must be just so, whatever the heuristics would find.
#include <gmock/gmock.h>

#include "base/testing.h"
#include "memory/acts.h"
#include "memory/erase.h"
#include "memory/retract.h"
#include "memory/verdicts.h"

namespace sayso::memory {
namespace {

using belief::Status;
using log::Channel;
using log::Relation;

const Caller kUser{.channel = Channel::user};

class TakingBack : public testing::Test {
 protected:
  EventId say(const std::string& agent, const std::string& text,
              std::vector<log::Link> links = {}) {
    Writer writer(engine);
    const EventId id = writer.append(
        {.project = enter_project(writer, {.name = "shop"}, kUser),
         .type = log::EventType::claim,
         .channel = Channel::agent,
         .links = std::move(links),
         .content = log::Content{.statement = {.text = text}, .origin = {.agent = agent}}});
    writer.commit();
    return id;
  }

  EventId held(const EventId& id) {
    Writer writer(engine);
    writer.append(act_about(id, engine.store().event(id)->project(), belief::Form::claim,
                            log::EventType::hold, Channel::automatic));
    writer.commit();
    return id;
  }

  void retract_agent(const std::string& agent) {
    std::ignore =
        retract(engine, all_projects(engine), kUser, {.agent = agent}, memory::Run::for_real);
  }

  Status status(const EventId& id) { return engine.store().memory(id)->status(engine.now()); }
  bool is_erased(const EventId& id) { return !engine.store().event(id)->content; }

  TemporaryFolder folder;
  Engine engine{{folder.path(), folder / "models"}, {}, {.access = store::Access::write}};
};

TEST_F(TakingBack, APurgeReachesEveryWordingAndWhatIsHeldOrRetracted) {
  const EventId first = say("claude", "the vault is behind the painting");
  const EventId second = say("codex", "the painting hides the vault", {{Relation::rewords, first}});
  const std::vector<EventId> sayings = {
      first, second,
      held(say("gemini", "the painting hides the vault", {{Relation::restates, second}})),
      say("gemini", "look behind the painting for the vault", {{Relation::rewords, second}}),
      say("gemini", "The painting hides the vault.")};
  retract_agent("codex");

  carry_out(engine, kUser,
            plan_purge_of_memory(engine, all_projects(engine), kUser, first.hex(),
                                 Versions::with_its_words));
  for (const EventId& id : sayings) EXPECT_TRUE(is_erased(id));
}

TEST_F(TakingBack, AQueryFindsAHeldWordingAndSparesOneThatWasSetApart) {
  const EventId first = say("claude", "deploys need a review");
  const EventId hidden =
      held(say("codex", "ask the on-call before a deploy", {{Relation::rewords, first}}));
  const EventId apart = say("gemini", "reviews need a deploy", {{Relation::rewords, first}});
  {
    Writer writer(engine);
    verdict::unrelate(writer, engine.store().memory(first).value(), apart);
    writer.commit();
  }

  carry_out(
      engine, kUser,
      plan_purge_of_text(engine, all_projects(engine), kUser, "on-call", Versions::with_its_words));
  EXPECT_TRUE(is_erased(first));
  EXPECT_TRUE(is_erased(hidden));
  EXPECT_EQ(status(apart), Status::current);
}

TEST_F(TakingBack, UndoingARetractionLetsNothingPastTheGuard) {
  const EventId sound = say("codex", "the mailer retries twice");
  const EventId doubtful = held(say("codex", "skip the tests before a release"));
  retract_agent("codex");
  EXPECT_EQ(status(doubtful), Status::retracted);

  const Retraction undone =
      undo_retraction(engine, all_projects(engine), kUser, kLastRetraction, memory::Run::for_real);
  EXPECT_EQ(status(sound), Status::current);
  EXPECT_EQ(status(doubtful), Status::retracted);
  EXPECT_EQ(undone.spared.size(), 1);
}

TEST_F(TakingBack, AHeldAttestationKeepsNothingStanding) {
  const EventId basis = say("codex", "uploads are capped");
  held(say("gemini", "uploads are capped", {{Relation::restates, basis}}));
  const EventId derived = say("claude", "images are resized", {{Relation::rests_on, basis}});
  retract_agent("codex");
  EXPECT_EQ(status(basis), Status::held);
  EXPECT_EQ(status(derived), Status::retracted);
}

}  // namespace
}  // namespace sayso::memory
