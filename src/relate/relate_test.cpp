#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <rapidcheck/gtest.h>

#include <deque>

#include "relate/judge.h"
#include "relate/weights.h"

namespace sayso::relate {
namespace {

using log::Kind;
using testing::AnyOf;
using testing::Each;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::Not;

class Project {
 public:
  Neighbour& has(std::string_view text, std::optional<double> cosine = {}, Kind kind = Kind::fact) {
    return neighbours_.emplace_back(Claim{&readings_.emplace_back(read(text)), kind}, cosine);
  }

  [[nodiscard]] std::vector<std::string_view> ties(std::string_view text,
                                                   Kind kind = Kind::fact) const {
    const Reading reading = read(text);
    std::vector<std::string_view> names;
    for (const Finding& finding : judge({&reading, kind}, neighbours_, kByDefaultModel))
      names.push_back(name_of(finding.tie));
    return names;
  }

 private:
  std::deque<Reading> readings_;
  std::vector<Neighbour> neighbours_;
};

struct Pair {
  std::string_view older;
  std::string_view newer;
};

std::string_view tie(Pair pair, std::optional<double> cosine = {}, Kind kind = Kind::fact) {
  Project project;
  project.has(pair.older, cosine, kind);
  const auto ties = project.ties(pair.newer, kind);
  return ties.empty() ? "none" : ties.front();
}

TEST(Relate, TheSameTermsRewordWithNoModel) {
  for (const Pair pair : std::initializer_list<Pair>{
           {"Thumbnails are cached for 10 minutes", "We cache thumbnails for ten mins."},
           {"Never edit the lock file", "Do not edit the lock file!"},
           {"Use Hono instead of Koa for new routes", "For new routes we prefer Hono over Koa"},
           {"Prices are stored in cents", "Prices are kept in cents"},
           {"The heap limit is 2GB", "Heap limit: 2 GB"},
           {"Raporlar her gece üretiliyor", "Raporları her gece üretiyoruz"},
       }) {
    EXPECT_EQ(tie(pair), "rewords") << pair.newer;
  }
}

TEST(Relate, NoCosineOutweighsAVeto) {
  for (const Pair pair : std::initializer_list<Pair>{
           {"The broker is NATS 2.9", "The broker is NATS 2.10"},
           {"The agent is written in Go", "The agent is written in Zig"},
           {"Poll Consul every 5 seconds", "Poll Consul every 5 minutes"},
           {"Unpack with tar -x", "Unpack with tar -X"},
           {"Quorum must be >= 3", "Quorum must be > 3"},
           {"Copy dumps from S3 to GCS", "Copy dumps from GCS to S3"},
           {"Copy dumps from S3", "Copy dumps to S3"},
           {"Billing uses Ledger", "Ledger uses Billing"},
           {"The router calls Envoy", "The router is called by Envoy"},
           {"Dev is on 3000, docs on 4000", "Dev is on 4000, docs on 3000"},
           {"Redis evicts the oldest key", "Redis evicts the largest key"},
           {"Vacuum Postgres before the dump", "After dumping, tidy up Postgres"},
           {"Sentry samples all requests", "In staging, Sentry records every call"},
           {"Admins can purge the Varnish cache", "Only admins may empty Varnish"},
           {"Only admins can delete users", "Admins can only delete users"},
           {"Never store tokens", "Never use tokens"},
           {"Sırları depoya yaz", "Sırları depoya yazma"},
           {"Sirlari depoya yaz", "Sirlari depoya yazma"},
           {"Yedekler S3'ten GCS'ye gider", "Yedekler S3'e GCS'den gider"},
       }) {
    EXPECT_NE(tie(pair, 0.99), "rewords") << pair.newer;
  }
}

TEST(Relate, AFreeRewordingNeedsAModelThatIsSure) {
  const Pair pair{"Sessions are signed with PASETO v4", "Oturumlar PASETO v4 ile imzalanıyor"};
  EXPECT_EQ(tie(pair, 0.9), "rewords");
  EXPECT_EQ(tie(pair, 0.62), "may_reword");
  EXPECT_NE(tie(pair), "rewords");
}

TEST(Relate, ADenialAnOppositeOrAnAmountContradicts) {
  for (const Pair pair : std::initializer_list<Pair>{
           {"Always use tabs", "Never use tabs"},
           {"Build with LTO", "Build without LTO"},
           {"Prefer Hono over Koa", "Prefer Koa over Hono"},
           {"Tracing is enabled in the proxy", "Tracing is disabled in the proxy"},
           {"The batch size is 500", "The batch size is now 2000"},
           {"Invites expire after 48 hours", "Invites expire after 7 days"},
           {"The relay listens on port 25", "The relay listens on port 587"},
           {"queue: SQS", "The queue is Kafka, not SQS"},
           {"Önbellek için Redis kullanıyoruz", "Önbellek için Redis kullanmıyoruz"},
       }) {
    EXPECT_EQ(tie(pair), "contradicts") << pair.newer;
  }
}

TEST(Relate, ANumberThatNamesAThingOrIsOneOfManyDoesNotContradict) {
  for (const Pair pair : std::initializer_list<Pair>{
           {"The firewall must allow port 80", "The firewall must allow port 443"},
           {"Allow traffic on port 80", "Allow traffic on port 443"},
           {"Port 5432 must be free for the tests", "Port 6379 must be free for the tests"},
           {"Requests to port 80 are logged", "Requests to port 443 are logged"},
           {"Version 2.3.1 of lodash is broken", "Version 2.4.0 of lodash is broken"},
       }) {
    EXPECT_THAT(tie(pair, 0.95), AnyOf("none", "may_replace")) << pair.newer;
  }
}

TEST(Relate, LookAlikesThatBothHoldHaveNoTie) {
  for (const Pair pair : std::initializer_list<Pair>{
           {"The staging pool size is 5", "The production pool size is 50"},
           {"Invites expire after 48 hours", "Coupons expire after 7 days"},
           {"Use Hono for routing", "Use Hono for streaming"},
           {"Use tabs in Go files", "Use spaces instead of tabs in YAML files"},
           {"Migrations live in db/migrations", "Migrations must be reversible"},
           {"Backups use the staging db", "The staging db host is db.stg.example"},
           {"The orders table is partitioned by month",
            "The orders table has a soft-delete column"},
           {"Always write commit messages in English",
            "commit messages start with the ticket number"},
           {"Never edit files in dist/", "Never edit files in vendor/"},
           {"never log email addresses", "never log tokens"},
           {"checkout depends on Redis", "checkout depends on Postgres"},
           {"The relay listens on port 25", "The relay also listens on port 587"},
           {"The relay listens on port 25", "Does the relay listen on port 587?"},
       }) {
    EXPECT_EQ(tie(pair, 0.9), "none") << pair.newer;
  }
}

TEST(Relate, WhatIsUnsureIsOnlySuggested) {
  for (const Pair pair : std::initializer_list<Pair>{
           {"Nightly builds are stored on Nexus", "Nightly builds are stored on Artifactory"},
           {"We use Jest for unit tests", "We use Vitest for unit tests"},
           {"Indent with tabs", "Indent with spaces"},
           {"Use pnpm, never npm", "Use yarn, never npm"},
           {"The search shard 1 holds archived mail", "The search shard 2 holds archived mail"},
       }) {
    EXPECT_EQ(tie(pair), "may_replace") << pair.newer;
  }
}

TEST(Relate, SayingMoreExtendsAndSayingLessHidesNothing) {
  constexpr std::string_view kShort = "Tags are signed with GPG";
  constexpr std::string_view kLong = "Tags are signed with GPG, using the release key";
  EXPECT_EQ(tie({kShort, kLong}, 0.9), "extends");
  EXPECT_EQ(tie({kLong, kShort}, 0.9), "none");
  EXPECT_EQ(tie({"We use Postgres", "We use Postgres 16 with the pgvector extension"}), "extends");
  EXPECT_NE(tie({"We use Postgres", "Postgres is backed up nightly"}), "extends");
}

TEST(Relate, ANounThatOnlyClassifiesMayReword) {
  EXPECT_EQ(tie({"Never commit directly to main", "Don't commit straight to the main branch"}),
            "may_reword");
}

TEST(Relate, SubjectsAreNearIfOneHasAllOfTheOther) {
  EXPECT_TRUE(are_near("db", "Database"));
  EXPECT_TRUE(are_near("job queue", "queues"));
  EXPECT_FALSE(are_near("tooling", "stack"));
  EXPECT_FALSE(are_near("job queue", "mail queue"));
}

TEST(Relate, TodosBugsAndFixesOnlyReword) {
  for (const Kind kind : {Kind::todo, Kind::bug, Kind::fix}) {
    EXPECT_EQ(tie({"The batch size is 500", "The batch size is 900"}, 0.95, kind), "none");
    EXPECT_EQ(tie({"The batch size is 500", "Batch size is 500"}, 0.95, kind), "rewords");
  }
  Project project;
  project.has("Rotate the signing key", {}, Kind::todo);
  EXPECT_THAT(project.ties("Rotated the signing key", Kind::fix), IsEmpty());
}

TEST(Relate, HistoryCanOnlyBeSaidAgain) {
  Project project;
  project.has("The batch size is 500").is_history = true;
  EXPECT_THAT(project.ties("Batch size: 500"), ElementsAre("rewords"));
  EXPECT_THAT(project.ties("The batch size is 900"), IsEmpty());
}

TEST(Relate, TheRowsOfATableHaveNoTies) {
  Project project;
  for (int row = 0; row < 12; ++row) project.has("The batch size is " + std::to_string(row), 0.95);
  EXPECT_THAT(project.ties("The batch size is 900"), IsEmpty());
}

TEST(Relate, AClaimJoinsOneMemoryAtMost) {
  Project project;
  for (const char* text : {"Tags are signed", "We sign tags", "Sign the tags", "Always sign tags"})
    project.has(text);
  EXPECT_THAT(project.ties("Sign tags"), Each(AnyOf("rewords", "may_reword")));
  EXPECT_EQ(std::ranges::count(project.ties("Sign tags"), "rewords"), 1);
}

TEST(Relate, ADocumentIsNotRead) {
  EXPECT_THAT(read(std::string(kLongestClaim, 'x')).terms, Not(IsEmpty()));
  EXPECT_THAT(read(std::string(kLongestClaim + 1, 'x')).terms, IsEmpty());
}

rc::Gen<std::string> sentence() {
  const auto piece =
      rc::gen::oneOf(rc::gen::element<std::string>(
                         "cache", "Redis", "is", "not", "never", "over", "prefer", "from", "to",
                         "staging", "minutes", "yazma", "ı", "`", "'", "'den", ",", ".", ":", "=",
                         "-", "%", "v", "<", ">", "://", "’", "缓存"),
                     rc::gen::arbitrary<std::string>());
  const auto parts = rc::gen::container<std::vector<std::pair<std::string, bool>>>(
      rc::gen::pair(piece, rc::gen::arbitrary<bool>()));
  return rc::gen::map(rc::gen::scale(0.15, parts), [](const auto& pieces) {
    std::string text;
    for (const auto& [one, spaced] : pieces) text += spaced ? one + " " : one;
    return text;
  });
}

RC_GTEST_PROP(Relate, AnyTextRewordsItselfOrHasNoTerms, ()) {
  const std::string text = *sentence();
  RC_ASSERT(tie({text, text}) == (read(text).terms.empty() ? "none" : "rewords"));
}

RC_GTEST_PROP(Relate, AnotherNumberIsNeverMerged, ()) {
  const std::string before = *sentence();
  const std::string after = *sentence();
  const int number = *rc::gen::inRange(100, 1000);
  const auto with = [&](int value) { return before + " " + std::to_string(value) + " " + after; };
  RC_ASSERT(tie({with(number), with(number + 1)}, 1.0) != "rewords");
}

}  // namespace
}  // namespace sayso::relate
