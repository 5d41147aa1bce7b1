// Export, trust and purge are tested through the program. These are the file's reader and writer.
#include "team/page.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "base/testing.h"
#include "team/changes.h"
#include "team/claim_line.h"
#include "text/unicode.h"

namespace sayso::team {
namespace {

using log::Kind;
using testing::ElementsAre;
using testing::Pair;
using Claims = std::multiset<std::pair<Kind, std::string>>;

Claims claims_in(std::string_view bytes) {
  const Page page(bytes);
  Claims claims;
  for (const Item& item : page.items()) claims.emplace(item.kind, item.text);
  return claims;
}

std::string any_of_pieces(const std::vector<std::string>& pieces) {
  std::string text;
  for (const std::string& piece :
       *rc::gen::container<std::vector<std::string>>(rc::gen::elementOf(pieces))) {
    text += piece;
  }
  return text;
}

/// It has a letter, and any of what means something to Markdown or to a claim's line.
std::string any_words() {
  const std::vector<std::string> pieces{
      "a", "Ş",     " ",  "\n", "\r",   "\\",  "`",    "```",  "*",        " *(",    ")*",
      ";", "tag: ", "- ", "# ", "<!--", "-->", "[x] ", "[ ] ", "<<<<<<< ", "\u2028", "1. "};
  const std::string start = any_of_pieces(pieces);
  return text::one_line(start + "z" + any_of_pieces(pieces));
}

std::string any_page() {
  return any_of_pieces({"## Facts\n", "# fixes\r\n", "### Other\n", "- b\n", "* m\n", "  - y\n",
                        "  more\n", "prose\n", "\n", "\r", "<!-- - c -->\n", "```\n- d\n```\n",
                        "- [x] done\n", "- - -\n"}) +
         *rc::gen::element<std::string>("", "- last", "## Facts");
}

TEST(Page, ReadsTheSameClaimsHoweverTheyAreTyped) {
  const Claims plain =
      claims_in("## Decisions\n\n- queue: SQS\n- we use pnpm\n\n## To do\n\n- add tests\n");
  EXPECT_EQ(plain.size(), 3);
  EXPECT_EQ(plain, claims_in("\uFEFF# DECISION:\r\n\r\n\r\n*\tqueue:  SQS \r\n### Tools\r\n"
                             "  2) we use\r\n     pnpm\r\n## **todos** ##\r\n+ [ ] add tests"));
}

TEST(Page, TakesNoClaimFromProseCodeCommentsOrWhatIsDone) {
  EXPECT_THAT(claims_in("-1 is prose\n* * *\n~~~\n- a\n~~~\n<!--\n- b\n-->\n- [X] c\n"
                        "## Facts\n## Recent sessions\n- d\n"),
              ElementsAre(Pair(Kind::note, "d")));
}

TEST(Page, NamesWhatItCannotRead) {
  const auto reading = [](std::string_view bytes) { return [=] { return claims_in(bytes); }; };
  EXPECT_THAT(reading("- a\n<<<<<<< HEAD\n"), fails_with(Failure::invalid, "line 2 of SAYSO.md"));
  EXPECT_THAT(reading("\xFF\xFE-"), fails_with(Failure::invalid, "UTF-16"));
  EXPECT_THAT(reading("- caf\xE9\n"), fails_with(Failure::invalid, "not UTF-8"));
  EXPECT_THAT(reading("```\n- a\n"), fails_with(Failure::invalid, "never closed"));
}

TEST(ClaimLine, TakesUnknownDetailsForText) {
  const std::string line = R"(match \d in C:\tmp *(tag: a; by: user)*)";
  EXPECT_EQ(read_claim_line(line), log::Statement{.text = line});
}

TEST(Edits, HaveOneSubjectOrHalfTheirWords) {
  const std::vector<log::Statement> added{{.text = "logs are JSON"},
                                          {.text = "we deploy on Monday"},
                                          {.text = "queue: SQS", .subject_key = "queue"}};
  const std::vector<log::Statement> removed{{.text = "queue: one of ours", .subject_key = "queue"},
                                            {.text = "we deploy on Friday"},
                                            {.text = "logs go to the disk"}};
  EXPECT_THAT(find_edits(added, removed), ElementsAre(Pair(1, 1), Pair(2, 0)));
}

RC_GTEST_PROP(ClaimLine, ComesBackFromAPageAsItWent, ()) {
  log::Statement claim{.text = any_words()};
  if (*rc::gen::arbitrary<bool>()) {
    claim.subject = any_words();
    claim.folder = any_words();
    claim.tags = {any_words(), any_words()};
    claim.files = {any_words()};
    claim.valid_until = from_unix_ms(1000 * *rc::gen::inRange<std::int64_t>(0, 4'000'000'000));
  }
  const Page page(Page(empty_page()).with({{Kind::fix, {write_claim_line(claim)}}}));
  RC_ASSERT(page.items().size() == 1U);
  RC_ASSERT(page.items().front().kind == Kind::fix);
  RC_ASSERT(read_claim_line(page.items().front().text) == claim);
}

RC_GTEST_PROP(Page, AddsAndRemovesItemsAndDisturbsNoOther, ()) {
  const std::string bytes = any_page();
  const Page page(bytes);
  RC_ASSERT(page.without({}) == bytes);
  RC_ASSERT(page.with({}) == bytes);

  std::set<std::size_t> going;
  Claims expected{{Kind::fact, "a"}, {Kind::fact, "z"}, {Kind::bug, "n"}};
  for (const Item& item : page.items()) {
    if (*rc::gen::arbitrary<bool>()) {
      going.insert(item.line);
    } else {
      expected.emplace(item.kind, item.text);
    }
  }
  const Additions additions{{Kind::fact, {"z", "a"}}, {Kind::bug, {"n"}}};
  RC_ASSERT(claims_in(Page(page.without(going)).with(additions)) == expected);
}

RC_GTEST_PROP(Page, HasTheSameBytesInWhateverOrderItemsComeAndGo, ()) {
  const auto texts =
      *rc::gen::resize(6, rc::gen::unique<std::vector<std::string>>(rc::gen::element<std::string>(
                              "a", "A", "b", "c d", "Ş", "e", "F", "g", "h", "i")));
  std::string bytes = empty_page();
  for (const std::string& text : texts) bytes = Page(bytes).with({{Kind::note, {text}}});
  const Page page(bytes);
  RC_ASSERT(texts.empty() || bytes == Page(empty_page()).with({{Kind::note, texts}}));

  std::set<std::size_t> all;
  for (const Item& item : page.items()) all.insert(item.line);
  RC_ASSERT(page.without(all) == empty_page());
}

RC_GTEST_PROP(Page, ReadsOrRefusesAnyBytes, (const std::string& noise)) {
  const std::string bytes = any_page() + noise + "\n- " + any_words() + " *(until: " + noise + ")*";
  try {
    const Page page(bytes);
    for (const Item& item : page.items()) {
      RC_ASSERT(read_claim_line(item.text).text.find_first_of("\r\n") == std::string::npos);
    }
  } catch (const Error& error) {
    RC_ASSERT(error.failure() == Failure::invalid);
  }
}

}  // namespace
}  // namespace sayso::team
