// What only this store does. The conformance suite is linked in, and runs on it too.
#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

#include "base/process.h"
#include "postgres/connection.h"
#include "postgres/database.h"
#include "store/index.h"
#include "store/scrub.h"
#include "store/testing.h"

namespace sayso::postgres {
namespace {

using store::Access;
using testing::ElementsAre;
using testing::IsEmpty;

std::string test_url() {
  if (auto url = environment("SAYSO_TEST_POSTGRES")) return std::move(*url);
  throw Error(Failure::usage, "there is no server to test with",
              "run this under `scripts/postgres.sh with`");
}

Connection connect() { return {Address(test_url()), "SET search_path = sayso, public"}; }

class Site final : public store::TestSite {
 public:
  Site() { connect().script("DROP SCHEMA IF EXISTS sayso CASCADE"); }

  [[nodiscard]] std::unique_ptr<store::TableStore> open(Access access) const override {
    return Database(test_url()).open_tables(access, std::chrono::milliseconds{200});
  }
  void tamper(const std::string& sql) const override { connect().script(sql); }
};

class Postgres : public store::AnyStore {
 protected:
  void cut_connections() const {
    tamper(
        "SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity WHERE usename = user AND "
        "pid <> pg_backend_pid()");
  }

  static std::vector<std::string> column(const std::string& sql) {
    return connect().query(sql).all<std::string>();
  }
};

TEST(Address, IsNamedWithoutItsPassword) {
  EXPECT_EQ(Address("postgresql://me:p%40ss@db.test:6432/memory?sslmode=require").name(),
            "postgres://db.test:6432/memory");
  EXPECT_EQ(Address("postgres://db.test/memory?password=hunter2").name(),
            "postgres://db.test/memory");
}

TEST(Address, QuotesNothingOfOneThatItRefuses) {
  for (const char* url :
       {"mysql://me:hunter2@db.test", "password=hunter2", "postgres://me:a@hunter2@db.test",
        "postgres://me:hunter2/a@db.test", "postgres://me:hunter2%zz@db.test",
        "postgres://db.test?password=a&hunter2"}) {
    const auto read = [&] { return Address(url); };
    EXPECT_THAT(read, fails_with(Failure::usage));
    EXPECT_THAT(read, testing::Not(fails_with(Failure::usage, "hunter2")));
  }
}

TEST_F(Postgres, ReadingCreatesNothingAndWritingLeavesOthersTablesAlone) {
  tamper("CREATE TABLE public.memories AS SELECT 'theirs' AS word");
  EXPECT_EQ(open(Access::read)->count_events(), 0);
  EXPECT_THAT(column("SELECT tablename FROM pg_tables WHERE schemaname = 'sayso'"), IsEmpty());
  open()->rebuild(no_progress);
  EXPECT_THAT(column("SELECT word FROM public.memories"), ElementsAre("theirs"));
  tamper("DROP TABLE public.memories");
}

TEST_F(Postgres, HasTheProjectInEveryUniqueKeyButThoseOfTheWholeStore) {
  commit(*open(), {});
  EXPECT_THAT(column(R"sql(SELECT tablename FROM pg_indexes
                           WHERE schemaname = 'sayso' AND indexdef ~ 'UNIQUE' AND indexdef !~ '\(.*project' ORDER BY 1)sql"),
              ElementsAre("fingerprints", "local", "stamp"));
}

TEST_F(Postgres, ConnectsAgainBetweenTransactionsButNeverWithinOne) {
  const auto store = open();
  cut_connections();
  commit(*store, {claim("first")});
  {
    const auto transaction = store->begin();
    transaction->append(claim("lost"));
    transaction->fold();
    cut_connections();
    EXPECT_THAT([&] { transaction->commit(); },
                fails_with(Failure::busy, "may or may not be stored"));
    EXPECT_THAT([&] { transaction->set_local("a", "b"); }, fails_with(Failure::busy, "was lost"));
    EXPECT_THAT([&] { transaction->commit(); }, fails_with(Failure::busy));
  }
  EXPECT_EQ(store->count_events(), 1);
  EXPECT_EQ(store->local("a"), std::nullopt);
}

TEST_F(Postgres, AFailureOfAStatementThatWasNotWaitedForFailsTheCommit) {
  const auto store = open();
  tamper("ALTER TABLE local ADD CHECK (value <> 'a secret')");
  const auto write = [&] {
    const auto transaction = store->begin();
    transaction->append(claim("first"));
    transaction->fold();
    transaction->set_local("name", "a secret");
    transaction->commit();
  };
  EXPECT_THAT(write, fails_with(Failure::system, "violates check"));
  EXPECT_THAT(write, testing::Not(fails_with(Failure::system, "Failing row")));
  EXPECT_EQ(store->count_events(), 0);
}

TEST_F(Postgres, StopsWritingOnceALaterReleaseHasShutItOut) {
  const auto store = open();
  tamper("UPDATE stamp SET oldest_reader = 99");
  EXPECT_THAT([&] { return store->begin(); }, fails_with(Failure::too_new));
}

TEST_F(Postgres, ForgetsTheProjectsOfAStoreThatWasReplaced) {
  const auto store = open();
  commit(*store, {writer.write({.type = log::EventType::hint_path})});
  store->refresh();
  const std::string before = store->incarnation();
  site = store::new_site();
  commit(*open(), {});
  EXPECT_THAT([&] { return store->begin(); }, fails_with(Failure::busy, "restored"));
  EXPECT_NE(store->incarnation(), before);
  EXPECT_TRUE(store->registry().projects().empty());
}

TEST_F(Postgres, AScrubWaitsForASnapshotAndIsStillDueIfItGivesUp) {
  const log::Event secret = claim("secret");
  const auto store = open();
  commit(*store, {secret, claim("kept")});
  {
    const auto reader = open(Access::read);
    const auto snapshot = reader->snapshot();
    EXPECT_EQ(reader->count_events(), 2);
    commit(*store, {tombstone(secret, log::Channel::user)});
    EXPECT_THAT([&] { store->scrub(); }, fails_with(Failure::busy, "erased text is still"));
    EXPECT_EQ(reader->count_memories({.projects = {ProjectId{}}}), 2);
  }
  EXPECT_TRUE(store->local(store::kScrubTicket));
  store->scrub();
  EXPECT_FALSE(store->local(store::kScrubTicket));
}

TEST_F(Postgres, ALargeShelfGetsAnHnswIndexThatFindsWhatAScanFinds) {
  std::mt19937 random(1);
  const auto any_direction = [&] {
    std::vector<float> vector(8);
    std::ranges::generate(vector, [&] { return std::normal_distribution<float>()(random); });
    const float length =
        std::sqrt(std::inner_product(vector.begin(), vector.end(), vector.begin(), 0.0F));
    for (float& value : vector) value /= length;
    return vector;
  };
  std::vector<log::Event> claims;
  while (claims.size() < 4100) claims.push_back(claim("a"));
  auto store = open();
  store::Index& index = store->index();
  commit(*store, claims);
  {
    const auto transaction = store->begin();
    for (const store::Key key : index.backlog("m", 9999))
      index.put_vectors(key, "m", {any_direction()});
    transaction->commit();
  }
  const auto graphs = [] {
    return column("SELECT indexname FROM pg_indexes WHERE indexdef ~ 'USING hnsw'").size();
  };
  Database(test_url()).open(Access::write, std::chrono::minutes{1})->index().pack(no_progress);
  EXPECT_EQ(graphs(), 1);
  EXPECT_FALSE(index.needs_repacking());
  commit(*store, {claim("b")});
  EXPECT_EQ(index.census({}, belief::Form::claim)->memories, 4101);

  std::ptrdiff_t agreed = 0;
  for (int query = 0; query < 10; ++query) {
    const std::vector<float> vector = any_direction();
    const auto exact = index.nearest({.projects = {ProjectId{}}}, "m", vector, 10, {.most = 9999});
    for (const auto& found : index.nearest({.projects = {ProjectId{}}}, "m", vector, 10)) {
      agreed += std::ranges::count(exact, found.key, &store::Similarity::key);
    }
  }
  EXPECT_GE(agreed, 98);
  cut_connections();  // A session hands in its counts as it ends.
  EXPECT_THAT(
      column("SELECT idx_scan::text FROM pg_stat_user_indexes WHERE indexrelname ~ '^hnsw'"),
      ElementsAre("10"));

  commit(*store, {tombstone(claims.front(), log::Channel::user)});
  Database(test_url()).open(Access::write, std::chrono::minutes{1})->scrub();
  EXPECT_EQ(graphs(), 0);
  EXPECT_TRUE(index.needs_repacking());
}

}  // namespace
}  // namespace sayso::postgres

namespace sayso {

std::unique_ptr<store::TestSite> store::new_site() { return std::make_unique<postgres::Site>(); }

std::unique_ptr<store::Store> store::new_store() { return new_site()->open(Access::write); }

}  // namespace sayso
