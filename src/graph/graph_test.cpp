#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <random>
#include <set>

#include "graph/curation.h"
#include "graph/glossary.h"
#include "graph/printer.h"
#include "graph/sources.h"

namespace sayso::graph {
namespace {

using log::Action;
using log::Channel;
using testing::ElementsAre;
using testing::Field;
using testing::IsEmpty;
using Names = std::vector<std::string>;

/// What was said and decided, one thing after another.
class Story {
 public:
  void say(Channel rank, const log::Statement& statement) {
    const belief::Position position = next();
    sources.claims.push_back({position.event, rank, position, position.clock,
                              entities_of(statement), statement.edges, term_defined_by(statement)});
  }
  void declare(Channel rank, const log::Mention& mention) { say(rank, {.entities = {mention}}); }
  void name(const Names& names) {
    for (const std::string& name : names) declare(Channel::agent, {name});
  }
  void link(const log::Edge& edge) { say(Channel::agent, {.edges = {edge}}); }
  void merge(const Names& names) { sources.decisions.push_back({next(), {Action::merge, names}}); }
  void split(const std::string& name) {
    sources.decisions.push_back({next(), {Action::split, {name}}});
  }

  [[nodiscard]] Graph graph() const { return build(sources); }
  [[nodiscard]] std::string entity_of(const std::string& name) const {
    const Graph built = graph();
    return built.name_of(built.require(name));
  }
  [[nodiscard]] Names summaries() const {
    Names lines;
    for (const Entity& entity : graph().entities) lines.push_back(summary_of(entity));
    return lines;
  }

  Sources sources;

 private:
  belief::Position next() {
    now_ += std::chrono::seconds{1};
    return {now_, {now_}, log::hash<EventId>({format_instant(now_)})};
  }

  Instant now_;
};

Names all_names() { return {"a", "b", "c", "d", "e", "f"}; }
std::string any_name() { return *rc::gen::elementOf(all_names()); }

Story any_story() {
  Story story;
  story.name({"a", "b", "c"});
  for (int step = *rc::gen::inRange(0, 25); step > 0; --step) {
    const Channel rank = *rc::gen::element(Channel::import, Channel::agent, Channel::user);
    const int act = *rc::gen::resize(100, rc::gen::inRange(0, 5));
    if (act == 0) story.declare(rank, {any_name(), any_name()});
    if (act == 1) story.declare(rank, {any_name(), "", {any_name()}});
    if (act == 2) story.link({any_name(), "uses", any_name()});
    if (act == 3) story.merge({any_name(), any_name()});
    if (act == 4) story.split(any_name());
  }
  return story;
}

TEST(Graph, RankSettlesATypeAndOneRankContestsIt) {
  Story story;
  story.declare(Channel::agent, {"redis", "cache"});
  story.declare(Channel::agent, {"redis", "Data Store"});
  EXPECT_THAT(story.summaries(), ElementsAre(R"("redis" (data_store, contested): 2 claims)"));
  story.declare(Channel::user, {"Redis", "queue"});
  story.declare(Channel::agent, {"REDIS", "cache"});
  EXPECT_THAT(story.summaries(), ElementsAre(R"("Redis" (queue): 4 claims)"));
  EXPECT_THAT(examine(story.graph(), nullptr).disagreements, ElementsAre(0));
}

TEST(Graph, AMergeRewiresRelationsAndHidesLoops) {
  Story story;
  story.link({"api", "dependsOn", "pg"});
  story.link({"API", "Depends-On", "Postgres"});
  story.link({"pg", "is", "Postgres"});
  story.merge({"Postgres", "pg"});
  EXPECT_THAT(story.summaries(), ElementsAre(R"("Postgres", also "pg": 3 claims, 1 relation)",
                                             R"("API": 2 claims, 1 relation)"));
  EXPECT_EQ(story.graph().relations.at(0).claims.size(), 2);
}

TEST(Graph, ASplitUndoesOneMerge) {
  Story story;
  story.name({"a", "b", "c"});
  story.merge({"b", "c"});
  story.merge({"a", "b"});
  EXPECT_EQ(story.entity_of("c"), "a");
  story.split("b");
  EXPECT_EQ(story.entity_of("c"), "b");
  story.split("b");
  EXPECT_EQ(story.entity_of("c"), "c");
  story.merge({"b", "c"});
  EXPECT_EQ(story.entity_of("c"), "b");
}

TEST(Graph, AnAgentsAliasTakesOnlyAFreeName) {
  Story story;
  story.name({"Redis"});
  story.declare(Channel::agent, {"Postgres", "", {"pg", "Redis"}});
  story.name({"pg"});
  EXPECT_EQ(story.entity_of("pg"), "Postgres");
  EXPECT_EQ(story.entity_of("Redis"), "Redis");
  EXPECT_EQ(merge_candidates(story.graph()).size(), 1);

  story.declare(Channel::user, {"pg"});
  EXPECT_EQ(story.entity_of("pg"), "pg");
  story.declare(Channel::user, {"Postgres", "", {"pg"}});
  EXPECT_EQ(story.entity_of("pg"), "Postgres");
  story.split("pg");
  EXPECT_EQ(story.entity_of("pg"), "pg");
}

TEST(Graph, NoPairIsSuggestedAfterAUserHasSeenIt) {
  Story story;
  story.name({"job queue", "job queue", "JobQueues"});
  story.say(Channel::agent, {.text = "userId is not user_id"});
  EXPECT_THAT(merge_candidates(story.graph()),
              ElementsAre(log::Motion{Action::merge, {"job queue", "JobQueues"}}));

  Story refused = story;
  refused.sources.asked.push_back({Action::merge, {"jobqueues", "Job Queue"}});
  EXPECT_THAT(merge_candidates(refused.graph()), IsEmpty());
  story.merge({"job queue", "JobQueues"});
  story.split("JobQueues");
  EXPECT_THAT(merge_candidates(story.graph()), IsEmpty());
}

TEST(Graph, AWalkGoesEitherWayWithinItsBounds) {
  Story story;
  story.link({"a", "uses", "b"});
  story.link({"b", "uses", "c"});
  story.link({"c", "owns", "d"});
  story.link({"d", "uses", "a"});
  const Graph graph = story.graph();
  const auto reached = [&](const Route& route) {
    const Walk walked = walk(graph, graph.require("a"), route);
    std::string names;
    for (const Step& step : walked.steps) names += graph.name_of(step.reached);
    return names + (walked.is_cut ? "+" : "");
  };
  EXPECT_EQ(reached({}), "dbc");
  EXPECT_EQ(reached({.depth = 2, .direction = Direction::in}), "dc");
  EXPECT_EQ(reached({.limit = 3, .direction = Direction::out}), "bcd");
  EXPECT_EQ(reached({.limit = 2, .direction = Direction::out}), "bc+");
  EXPECT_EQ(reached({.direction = Direction::out, .types = {"Uses"}}), "bc");
}

TEST(Graph, TheGlossarySuggestsFromUse) {
  Story story;
  story.say(Channel::user, definition_of(Axis::relation, "dependsOn", "needs to_start").statement);
  story.link({"a", "depends on", "b"});
  story.link({"a", "dependson", "c"});
  const Graph graph = story.graph();
  EXPECT_EQ(graph.entities.size(), 3);
  EXPECT_THAT(glossary(graph),
              ElementsAre(Field(&GlossaryEntry::definition, 0),
                          Field(&GlossaryEntry::resembles, Term{Axis::relation, "depends_on"})));
}

RC_GTEST_PROP(Graph, DoesNotDependOnTheOrderOfReading, (unsigned seed)) {
  const Story story = any_story();
  Story shuffled = story;
  std::ranges::shuffle(shuffled.sources.claims, std::mt19937(seed));
  std::ranges::shuffle(shuffled.sources.decisions, std::mt19937(seed));
  RC_ASSERT(shuffled.summaries() == story.summaries());
}

RC_GTEST_PROP(Graph, ASplitRestoresWhatWasThereBeforeAMerge, ()) {
  Story story = any_story();
  const Graph graph = story.graph();
  RC_PRE(graph.entities.size() > 1U);
  const auto names_by_entity = [&] {
    Names entities;
    for (const auto& [name, entity] : graph.named) entities.push_back(story.entity_of(name));
    return entities;
  };
  const Names before = names_by_entity();
  story.merge({graph.name_of(0), graph.name_of(1)});
  RC_ASSERT(story.entity_of(graph.name_of(1)) == story.entity_of(graph.name_of(0)));
  story.split(graph.name_of(1));
  RC_ASSERT(names_by_entity() == before);
}

RC_GTEST_PROP(Graph, NoAliasOfAnAgentJoinsEntitiesThatExist, ()) {
  Story story = any_story();
  const Graph before = story.graph();
  for (int aliases = *rc::gen::inRange(1, 6); aliases > 0; --aliases) {
    story.declare(Channel::agent, {any_name(), "", {any_name(), any_name()}});
  }
  const Graph after = story.graph();
  std::set<EntityIndex> distinct;
  for (const Entity& entity : before.entities) distinct.insert(after.require(entity.name.value));
  RC_ASSERT(distinct.size() == before.entities.size());
}

}  // namespace
}  // namespace sayso::graph
