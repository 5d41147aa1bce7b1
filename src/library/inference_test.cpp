#include "library/inference.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "base/testing.h"
#include "text/dates.h"

namespace sayso::library {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

constexpr const char* kSound = R"({"text": "User moved to Porto", "passage": 1})";

Briefing briefing() {
  return {.buckets = {{"travel", "Trips"}},
          .today = text::parse_instant("2026-03-02"),
          .known = {"User lives in Lisbon"},
          .passages = {{"user", "I moved to Porto, and I fly to Rome on Friday."}}};
}

std::vector<Finding> findings_in(const std::string& fact) {
  return read_findings(R"({"facts": [)" + fact + "]}", briefing());
}

TEST(Findings, KeepWhatIsSoundOfAFact) {
  const std::vector<Finding> findings = findings_in(
      R"({"text": "User lives in Porto", "kind": "lasting", "passage": 1, "updates": [1, 1, 7, -1],
          "extends": "all", "bucket": "invented", "until": "2026-03-06"})");
  ASSERT_EQ(findings.size(), 1);
  EXPECT_EQ(findings[0].kind, log::Kind::fact);
  EXPECT_THAT(findings[0].updates, ElementsAre(0));
  EXPECT_THAT(findings[0].extends, IsEmpty());
  EXPECT_EQ(findings[0].bucket, "");
  EXPECT_FALSE(findings[0].until);
}

TEST(Findings, ATemporaryFactHoldsUntilItsDayIsOverEverywhere) {
  const std::vector<Finding> findings =
      findings_in(R"({"text": "User flies to Rome on 6 March", "kind": "temporary", "passage": 1,
                      "until": "2026-03-06", "bucket": "travel"})");
  ASSERT_EQ(findings.size(), 1);
  EXPECT_EQ(findings[0].until, text::parse_instant("2026-03-07T12:00:00Z"));
  EXPECT_EQ(findings[0].bucket, "travel");
}

TEST(Findings, WhatHasNoFootingIsLeftOut) {
  for (const char* fact :
       {R"({"text": "User keeps bees", "passage": 1})",
        R"({"text": "User moved to Madrid", "passage": 1})",
        R"({"text": "User moved 3 times", "passage": 1})",
        R"({"text": "User moved to Porto", "passage": 2})",
        R"({"text": "Has the user moved?", "passage": 1})", R"("User moved to Porto")"}) {
    EXPECT_THAT([&] { findings_in(fact); }, fails_with(Failure::invalid, "footing")) << fact;
    EXPECT_EQ(findings_in(kSound + std::string(",") + fact).size(), 1);
  }
}

TEST(Findings, ThoughtsAndFencesAroundTheAnswerDoNoHarm) {
  EXPECT_THAT(read_findings("<think>{no}</think>\n```json\n{\"facts\": []}\n```", briefing()),
              IsEmpty());
  EXPECT_THAT([] { std::ignore = read_findings("} I cannot help {", briefing()); },
              fails_with(Failure::invalid, "list of facts"));
}

RC_GTEST_PROP(Findings, AnyAnswerGivesOnlyPlacesThatExist, ()) {
  const auto any_value = rc::gen::element<std::string>("0", "1", "2", "-1", "1.5", "null", "[1,2]",
                                                       "{}", R"({"a":1})", R"("Porto")", "1e99");
  std::string fact = R"({"text": "User moved to Porto")";
  for (const char* name : {"kind", "passage", "until", "bucket", "updates", "derived_from"}) {
    fact += std::string(", \"") + name + "\": " + *any_value;
  }
  for (const Finding& finding : findings_in(fact + "}," + kSound)) {
    RC_ASSERT(finding.passage == 0U);
    for (const std::size_t index : finding.updates) RC_ASSERT(index == 0U);
    for (const std::size_t index : finding.derived_from) RC_ASSERT(index == 0U);
  }
}

}  // namespace
}  // namespace sayso::library
