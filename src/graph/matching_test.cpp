// Reading around a few names, against a real store and the whole graph.
#include <gmock/gmock.h>

#include "base/testing.h"
#include "graph/acts.h"
#include "graph/printer.h"

namespace sayso::graph {
namespace {

using log::Channel;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::StartsWith;

class Matching : public testing::Test {
 protected:
  void say(Channel rank, const std::vector<log::Statement>& statements) {
    memory::Writer writer(engine);
    const ProjectId project = enter_project(writer, place, {rank});
    for (const log::Statement& statement : statements) {
      const memory::CleanDraft draft({.statement = statement}, engine.settings());
      writer.append(memory::saying(project, *draft, rank));
    }
    writer.commit();
  }

  Matches matches(std::string_view query) {
    return entities_matching(engine, scope_of(engine, place), query);
  }

  std::vector<std::string> found(std::string_view query) {
    const Matches matched = matches(query);
    std::vector<std::string> lines;
    lines.reserve(matched.entities.size());
    for (const EntityIndex entity : matched.entities) {
      lines.push_back(summary_of(matched.graph.entities[entity]));
    }
    return lines;
  }

  TemporaryFolder folder;
  memory::Engine engine{{folder / "home", folder / "models"}, {}, {.access = store::Access::write}};
  memory::Place place{"shop", folder.path()};
};

TEST_F(Matching, FindsTheLongestNameInAnySpelling) {
  say(Channel::user, {{.text = "one", .entities = {{"CartService"}, {"cart"}, {"订单服务"}}},
                      {.text = "queue: SQS"}});
  EXPECT_THAT(found("who owns the cart services?"), ElementsAre(StartsWith(R"("CartService")")));
  EXPECT_THAT(found("the cart's total"), ElementsAre(StartsWith(R"("cart")")));
  EXPECT_THAT(found("谁负责订单服务"), ElementsAre(StartsWith(R"("订单服务")")));
  for (const char* query : {"queue", "one service", "the", ""})
    EXPECT_THAT(found(query), IsEmpty());
}

TEST_F(Matching, FollowsAliasesAndMergesAsTheWholeGraphDoes) {
  say(Channel::user, {{.text = "one", .entities = {{"Postgres", "database", {"pg"}}}},
                      {.text = "two", .edges = {{"shop", "reads", "main db"}}},
                      {.text = "three", .entities = {{"main db", "", {"primary"}}}},
                      {.text = "four", .edges = {{"primary", "feeds", "replica"}}}});
  Editor(engine, place, {Channel::user}).merge({"pg", "primary"}, "");

  const Graph whole = load(engine, scope_of(engine, place));
  const Entity& postgres = whole.entities[whole.require("Postgres")];
  ASSERT_EQ(postgres.claims.size(), 4);
  for (const char* name : {"postgres", "pg", "main db", "primary"}) {
    EXPECT_THAT(found(name), ElementsAre(summary_of(postgres)));
  }
}

TEST_F(Matching, AnAgentsAliasGainsNothingFromClaimsThatWereNotRead) {
  say(Channel::user, {{.text = "one", .entities = {{"Redis"}}}});
  say(Channel::agent, {{.text = "two", .entities = {{"Postgres", "", {"Redis"}}}}});
  std::vector<log::Statement> many;
  many.reserve(250);
  for (int number = 0; number < 250; ++number) {
    many.push_back({.text = "note " + std::to_string(number), .entities = {{"Redis"}}});
  }
  say(Channel::agent, many);

  EXPECT_THAT(found("Postgres"), ElementsAre(R"("Postgres": 1 claim)"));
  EXPECT_TRUE(matches("Redis").is_partial);
}

}  // namespace
}  // namespace sayso::graph
