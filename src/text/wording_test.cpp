#include "text/wording.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <vector>

namespace sayso::text {
namespace {

using Texts = std::vector<std::string_view>;

void expect_change(std::string_view adopted, std::string_view dropped, const Texts& texts) {
  for (const std::string_view text : texts) {
    const Replacement found = find_replacement(text).value_or(Replacement{"?", "?"});
    EXPECT_EQ(found.adopted, adopted) << text;
    EXPECT_EQ(found.dropped, dropped) << text;
  }
}

void expect_outdates(std::string_view newer, const Texts& outdated, const Texts& standing) {
  for (const std::string_view older : outdated) EXPECT_TRUE(outdates(newer, older)) << older;
  for (const std::string_view older : standing) EXPECT_FALSE(outdates(newer, older)) << older;
}

TEST(Subject, StandsBeforeASign) {
  for (const char* text : {"queue: SQS", "queue = SQS", "queue=SQS", "queue -> SQS", "queue → SQS",
                           "queue => SQS", "**queue**: SQS", "- queue: SQS", "queue：SQS"}) {
    EXPECT_EQ(find_subject(text), "queue") << text;
  }
  EXPECT_EQ(find_subject("Package manager: pnpm, never npm"), "Package manager");
  EXPECT_EQ(find_subject("db.pool_size = 10"), "db.pool_size");
  EXPECT_EQ(find_subject("veritabanı: Postgres"), "veritabanı");
  EXPECT_EQ(find_subject("staging URL: https://x.test/?a=1"), "staging URL");
}

TEST(Subject, IsNotJustAnythingBeforeAColon) {
  for (const char* text : {"https://x.test",
                           "10:30 is standup",
                           "at 10: standup",
                           "src/a.cpp: leaks",
                           "a.cpp: leaks",
                           "C:\\src",
                           "std::sort is unstable",
                           "TypeError: x is null",
                           "fix: typo",
                           "feat(ui): menu",
                           "chore: bump",
                           "Note: slow",
                           "Known issues: none",
                           "Step 2: build",
                           "Önemli: yavaş",
                           "queue: also Kafka",
                           "we agreed: no ORM",
                           "to deploy: run make",
                           "CI=1 make test",
                           "a == b",
                           "queue:",
                           "queue: SQS?",
                           "lint -> test -> ship",
                           "ENOENT: no such file",
                           "TS2345: bad type",
                           "big old slow legacy billing queue: SQS"}) {
    EXPECT_EQ(find_subject(text), std::nullopt) << text;
  }
}

TEST(Subject, HasOneKeyForItsSpellings) {
  for (const char* subject : {"Package manager", "package-manager", "the packageManager"}) {
    EXPECT_EQ(subject_key(subject), subject_key("PACKAGE_MANAGER"));
  }
  EXPECT_NE(subject_key("C++ version"), subject_key("C# version"));
  EXPECT_NE(subject_key("node 1.12"), subject_key("node 11.2"));
  EXPECT_NE(subject_key("🙂"), subject_key("🙁"));
}

TEST(Replacement, IsFoundInEnglishAndTurkish) {
  expect_change(
      "pnpm", "npm",
      {"use pnpm instead of npm", "We use `pnpm` rather than `npm` now.", "pnpm instead of npm",
       "install dependencies with pnpm instead of npm", "Instead of npm, use pnpm",
       "we switched from npm to pnpm because npm was not fast",
       "migrated the build from npm to pnpm", "switched to pnpm from npm", "replaced npm with pnpm",
       "npm was replaced by pnpm", "dropped npm in favour of pnpm", "npm yerine pnpm kullanıyoruz",
       "npm'den pnpm'e geçtik", "artık npm değil pnpm",
       "Is it fast? Use pnpm instead of using npm."});
  expect_change("", "npm",
                {"we no longer use npm", "we don't use npm anymore", "stop using npm",
                 "artık npm kullanmıyoruz"});
  expect_change("GitHub Actions", "Travis CI", {"GitHub Actions instead of Travis CI"});
  expect_change("Go", "Node.js", {"use Go instead of Node.js", "moved from Node.js to Go"});
}

TEST(Replacement, IsNotAQuestionADenialOrAnIdea) {
  for (const char* text :
       {"should we use pnpm instead of npm?", "don't use pnpm instead of npm", "we use pnpm",
        "never replace npm with pnpm", "we have not switched from npm to pnpm",
        "maybe use pnpm instead of npm", "npm yerine pnpm kullanma",
        "npm yerine pnpm kullanalım mı", "npm yerine pnpm kullanmıyoruz", "copy from src to dist",
        "should we use pnpm instead of npm"}) {
    EXPECT_FALSE(find_replacement(text)) << text;
  }
}

TEST(Outdates, ClaimsThatChooseTheDroppedThing) {
  expect_outdates(
      "use pnpm instead of npm",
      {"we use npm", "install dependencies with npm", "package manager: npm",
       "run `npm install` first", "npm is our package manager", "use npm instead of yarn",
       "we use npm, never pnpm", "npm kullanıyoruz", "bağımlılıkları npm ile kur"},
      {"we use pnpm, never npm", "never use npm", "the npm token lives in Vault", "we use pnpm",
       "use pnpm instead of npm", "use yarn instead of npm", "use the npm token from Vault",
       "the package is published on npm", "we had a problem with npm", "we use npm and Docker",
       "We use npm. Deploys are on Fridays.", "npm kullanmıyoruz", "npm is slow",
       "we used npm until May", "the old app still uses npm", "npm instead of npm",
       "we use npmrc files", "we use npm, and deploys go through Argo"});
  expect_outdates("use pnpm, never npm", {"use npm, never pnpm", "we use npm"},
                  {"never use npm", "use yarn, not npm", "the npm token lives in Vault"});
  expect_outdates("Use spaces instead of tabs in YAML files", {"Use tabs in YAML files"},
                  {"Use tabs in Go files", "use tabs for go files"});
  expect_outdates("use tabs, not spaces, in Makefiles", {}, {"we use spaces"});
  expect_outdates("npm yerine pnpm kullan", {"npm kullanıyoruz"}, {"npm anahtarı Vault'ta"});
  expect_outdates("we no longer use Redis",
                  {"sessions are stored in Redis", "oturumlar Redis'te tutuluyor"},
                  {"we no longer use Redis"});
  expect_outdates("upgraded from Node 20 to Node 22", {"we use Node 20"}, {"we use Node 22"});
}

TEST(Outdates, OnlyWithinItsPurpose) {
  for (const char* newer : {"use Redis instead of Postgres for sessions",
                            "store sessions in Redis rather than Postgres",
                            "For sessions, use Redis instead of Postgres because it is faster",
                            "moved sessions from Postgres to Redis"}) {
    SCOPED_TRACE(newer);
    expect_outdates(newer, {"sessions are stored in Postgres", "session store: Postgres"},
                    {"orders are stored in Postgres", "we use Postgres",
                     "sessions and orders are stored in Postgres"});
  }
  expect_outdates("the API returns 500 instead of 404", {}, {"missing pages respond with 404"});
}

RC_GTEST_PROP(Wording, NoClaimOutdatesItself, ()) {
  const auto word = rc::gen::oneOf(
      rc::gen::arbitrary<std::string>(),
      rc::gen::element<std::string>("use", "npm", "Bun", "instead of", "moved from", "to", "yerine",
                                    ",", ":", "no longer use", "'den", "for", "the", "2", "="));
  std::string text;
  for (const auto& some :
       *rc::gen::resize(10, rc::gen::container<std::vector<std::string>>(word))) {
    text += some + " ";
  }
  RC_ASSERT(!outdates(text, text));
  if (const auto subject = find_subject(text)) RC_ASSERT(text.find(*subject) != std::string::npos);
  if (const auto replacement = find_replacement(text)) RC_ASSERT(!replacement->dropped.empty());
}

}  // namespace
}  // namespace sayso::text
