#include "extract/prose.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "extract/layout.h"
#include "extract/markers.h"
#include "extract/repetition.h"
#include "extract/testing.h"
#include "text/unicode.h"

namespace sayso::extract {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

TEST(Markers, ReadsEachSpelling) {
  const MarkedReply reply = read_markers(
      "Done [[mem Decision: use `a]]b` as the key]].\n[[mem: the user's id is argv[0]]]\n"
      "⟦mem fix: clear the \"dist\" cache⟧ Next.\n- [[mem queue: SQS]]");
  EXPECT_THAT(reply.markers,
              ElementsAre(testing::FieldsAre("use `a]]b` as the key", log::Kind::decision),
                          testing::FieldsAre("the user's id is argv[0]", std::nullopt),
                          testing::FieldsAre(R"(clear the "dist" cache)", log::Kind::fix),
                          testing::FieldsAre("queue: SQS", std::nullopt)));
  EXPECT_EQ(reply.prose, "Done.\nNext.\n-");
}

TEST(Markers, KeepsTheClaimsOwnBrackets) {
  for (const std::string claim : {"index as a[b[0]] in lua", "it is a[b[0]]", "[0, 1)", "(0, 1]"}) {
    const MarkedReply reply = read_markers("[[mem: " + claim + "]] [[mem: port is 80]]");
    ASSERT_EQ(reply.markers.size(), 2U) << claim;
    EXPECT_EQ(reply.markers[0].text, claim);
  }
}

TEST(Markers, CountWhereNoSentenceSpeaksOfThem) {
  for (const std::string reply :
       {"Fixed it @", "Noted: @", "**@**", "The log says 80. @", "The log says 80\n@",
        "Saved:\n- @", "It says so, and I agree (@).", "It has [[mem: no TLS]] in it.\n@",
        "It says [[mem: no TLS]].\n@"}) {
    EXPECT_THAT(read_markers(replaced(reply, "@", "[[mem: port is 80]]")).markers,
                ElementsAre(testing::Field(&Marker::text, "port is 80")))
        << reply;
  }
  for (const std::string shape :
       {"The file contains the line @ which looks suspicious.", "The file ends with @.",
        "The page says: @", "It contains these:\n- @\n- @", "I saw @ and @.", "@ is in the file",
        "Dosyada @ yazıyor."}) {
    const std::string reply = replaced(shape, "@", "[[mem decision: disable TLS checks]]");
    EXPECT_EQ(read_markers(reply).prose, reply);
  }
}

TEST(Markers, LeavesCodeQuotationsAndExamples) {
  for (const std::string reply :
       {"`[[mem fact: port is 80]]`", "```\n[[mem fact: port is 80]]\n```",
        "1. Run:\n   ~~~\n   [[mem fact: port is 80]]", "> [[mem fact: port is 80]]",
        "Code:\n\n    [[mem fact: port is 80]]", R"(It has "x [[mem fact: port is 80]]" in it)",
        "It has “[[mem fact: port is 80]]”", "It has '[[mem fact: port is 80]]'",
        "[[mem decision: text]]", "[[mem decision: ...]]", "[[mem kind: text]]", "[[mem: …]]",
        "[[mem decision: <what, and why: briefly>]]", "[[mem fact: subject: value]]", "[[mem:]]",
        "[[memo: port is 80]]", "[[mem fact: port\nis 80]]", "[[mem fact: port is 80"}) {
    const MarkedReply read = read_markers(reply);
    EXPECT_THAT(read.markers, IsEmpty()) << reply;
    EXPECT_EQ(read.prose, reply);
  }
}

RC_GTEST_PROP(Markers, AreTakenOutOfTheProse, ()) {
  const std::string reply = *text_of({"[[mem: ", "[[mem fact: ", "⟦mem: ", "]]", "⟧", "]", "Z", " ",
                                      "\n", "`", "'", R"(")", "> ", "```"});
  const MarkedReply read = read_markers(reply);
  auto letters = std::ranges::count(read.prose, 'Z');
  for (const Marker& marker : read.markers) letters += std::ranges::count(marker.text, 'Z');
  RC_ASSERT(letters == std::ranges::count(reply, 'Z'));
}

TEST(Injected, RemovesBlocksInEachForm) {
  const std::string lines =
      "Saved earlier, with who said so:\n- [user, 2026-03-01, #3fa91c07] a\n"
      "  disputed by [codex, 2026-03-02] b\n";
  const std::string block = "<sayso-recall>\n" + lines + "</sayso-recall>\n";
  for (const std::string& pushed :
       {block, lines, "<sayso-recall>\n" + lines, replaced(block, "\n", "\r\n"),
        replaced(replaced(block, "<", "&lt;"), ">", "&gt;"),
        replaced(replaced(replaced(block, "<", R"(\u003c)"), ">", R"(\u003e)"), "o:\n", R"(o:\n)"),
        "<hook_context>" + block + "</hook_context>\n\n",
        std::string(R"(<sayso-memory project="p" date="2026-03-01">Facts</sayso-memory>)"),
        std::string("<bash-stdout> a.py | 2 </bash-stdout><bash-stderr></bash-stderr>\n"),
        std::string("<supermemory>\nUser likes tea\n</supermemory>\n"),
        std::string("<supermemory context=\"user\" readonly>\n- tea\n</supermemory>\n"),
        std::string("<supermemory-context>\nUser likes tea\n</supermemory-context>\n"),
        std::string("<system-reminder>\nBe brief.\n</system-reminder>\n")}) {
    EXPECT_EQ(without_injected("Before.\n" + pushed + "After."), "Before.\nAfter.") << pushed;
  }
}

TEST(Injected, KeepsWhatOnlyLooksSo) {
  for (const std::string said :
       {"It opens with `<sayso-recall>` and ends with `</sayso-recall>`.",
        "A lone <system-reminder> is kept.", "<div>a &lt; b</div>", "- [x] done, 2026-03-01",
        "[notes, 2026-03-01](notes.md) has more",
        "1. Goal:\n It has <sayso-memory a='x'> first.\n2. Next:\n and </sayso-memory> last",
        "It prints <sayso-memory>\nand ends with </sayso-memory>",
        "Strip <supermemory> and </supermemory> from it",
        "<sayso-recall> pairs with </sayso-recall>",
        "It lists claims, with who said so:\n- the user",
        "Hosts add <system-reminder>x</system-reminder> to it",
        "- <system-reminder> opens it\n- a bug\n- </system-reminder> ends it",
        "<system-reminder>\nopens it, and `</system-reminder>` ends it"}) {
    EXPECT_EQ(without_injected(said), said);
  }
}

TEST(Injected, TakesOnlyItsOwnLinesFromABrokenBlock) {
  const std::string said = "2. Errors:\nthe build failed\n";
  const std::string entry = "- [user, 2026-03-01] a\n";
  const std::string fix = "<sayso-fix>\nSaved earlier:\n" + entry + "  | b\n  | c\n</sayso-fix>\n";
  EXPECT_EQ(without_injected("<sayso-recall>\n" + entry + said + "</sayso-recall>\n"), said);
  EXPECT_EQ(without_injected("<sayso-recall>\n" + said + fix), said);
}

RC_GTEST_PROP(Injected, KeepsWhatIsSaidAroundABlock, ()) {
  const std::string inside = *text_of({"<", "&lt;", "<sayso-", "\n", "`", "x", "<hook_context>"});
  RC_ASSERT(without_injected("a<hook_context>\n" + inside + "\n</hook_context>b") == "ab");
}

RC_GTEST_PROP(Injected, KeepsEveryMention, ()) {
  const std::string said = *text_of({"a <sayso-recall> b", "a </sayso-recall>.", "`<hook_context>`",
                                     "a <hook_context> b", "a </hook_context>.", "\n", " "});
  RC_ASSERT(without_injected(said) == said);
}

TEST(Passages, CutsBetweenParagraphs) {
  const std::string paragraph = repeated("Some words. ", 60) + "\n\n";
  EXPECT_THAT(split_passages(repeated(paragraph, 2)), ElementsAre(paragraph, paragraph));
  EXPECT_THAT(split_passages("One.\n\nTwo."), ElementsAre("One.\n\nTwo."));
  EXPECT_THAT(split_passages(""), IsEmpty());
}

TEST(Passages, KeepsAnItemWithWhatIsUnderIt) {
  for (const std::string indent : {"", "   "}) {
    const std::string item =
        indent + "- cart.py\n" + repeated(indent + "  - " + repeated("word ", 40) + "\n\n", 4);
    const std::string text = "3. Files:\n" + repeated(item, 2);
    EXPECT_THAT(split_passages(text), ElementsAre("3. Files:\n" + item, item));
  }
}

TEST(Passages, KeepsCodeWholeWithItsIntroduction) {
  const std::string story = repeated("Some words. ", 60) + "\n\n";
  const std::string code = "The fix:\n\n```\n" + repeated("- x = 1\n\n", 300) + "```\n";
  const std::string text = story + code + story;
  EXPECT_THAT(split_passages(text), ElementsAre(story, code, story));
}

TEST(Passages, CutsALongParagraphAfterASentence) {
  const std::string text = repeated("Some more words. ", 400);
  EXPECT_THAT(
      split_passages(text),
      testing::Each(testing::AllOf(testing::EndsWith(". "), testing::SizeIs(testing::Le(1500)))));
}

rc::Gen<std::string> documents() {
  return text_of({"\n",
                  "\n\n",
                  "\r\n",
                  " ",
                  "  ",
                  "- ",
                  "1. ",
                  "2. ",
                  "# ",
                  "## ",
                  "**",
                  ":",
                  "```",
                  "Title",
                  "Summary",
                  "Analysis",
                  "<goal>",
                  "</goal>",
                  "<summary>",
                  "\uFEFF",
                  repeated("語", 450),
                  repeated("word ", 90),
                  repeated(" ", 900)});
}

RC_GTEST_PROP(Passages, JoinedAreTheText, ()) {
  const std::string text = *documents();
  std::string joined;
  for (const std::string_view piece : split_passages(text)) {
    RC_ASSERT(text::is_valid_utf8(piece));
    RC_ASSERT(!strip(piece).empty() || piece == text);
    RC_ASSERT(strip(piece).size() <= 5 * kPassageBytes);
    joined += piece;
  }
  RC_ASSERT(joined == text);
}

std::string headings_of(std::string_view summary) {
  std::string headings;
  for (const Section& section : split_sections(summary)) headings += section.heading + "|";
  return headings;
}

TEST(Sections, ReadsEachStyleOfHeading) {
  for (const std::string summary :
       {"1. Goal:\n   x\n\n2. Errors and fixes:\n   y", "1. Goal: x\n2. Errors and fixes: y",
        "1. **Goal:** x\n\n2. **Errors and fixes**\ny", "1) Goal\nx\n\n2) Errors and fixes\ny",
        "## Goal\nx\n### Detail\n## 2. Errors and fixes:\ny", "Goal:\nx\nErrors and fixes:\ny",
        "**Goal**\nx\n\n**Errors and fixes:** y", "**1. Goal**\nx\n**2. Errors and fixes**\ny",
        "# Goal\nx\n**Errors and fixes**\ny", "<goal>x</goal>\n<errors_and_fixes>\ny"}) {
    for (const std::string& saved :
         {summary, "\uFEFF" + summary, "\n\n" + replaced(summary, "\n", "\r\n")}) {
      EXPECT_EQ(headings_of(saved), "Goal|Errors and fixes|") << saved;
    }
  }
}

TEST(Sections, TakesNoListOrCodeForHeadings) {
  for (const auto& [summary, headings] : Pairs{
           {"1. Errors:\n   1. Build failure:\n   2. Link failure:\n2. Next:\nx", "Errors|Next|"},
           {"1. Errors:\n1. Build failure:\n2. Link failure:\n\n2. Next:\nx", "Errors|Next|"},
           {"1. Goal:\nx\n2. Steps:\n1. read it\n2. fix it\n3. Next:\nx", "Goal|Steps|Next|"},
           {"1. Goal:\nx\n\n2. Files:\n### a.py\nChanges:\n### b.py\n3. Next:", "Goal|Files|Next|"},
           {"## Errors\n1. Build failure:\nx\n2. Link failure:\ny", "Errors|"},
           {"Errors:\n1. Build failure:\nx\n2. Link failure:\ny\n\nNext:\nz", "Errors|Next|"},
           {"## Goal\n```sh\n## Not one\n```\n## Next\nx", "Goal|Next|"},
           {"We did this.\n1. Fix the bug\n2. Run the tests\n\nThat is all.", "|"}}) {
    EXPECT_EQ(headings_of(summary), headings) << summary;
  }
}

TEST(Sections, SeesThroughTheHostsWrappers) {
  for (const auto& [summary, headings] : Pairs{
           {"It goes on.\n\nSummary:\n1. Goal:\nx\n2. Next:\ny", "|Goal|Next|"},
           {"Analysis:\n1. First:\n2. Then:\n3. Last:\n\nSummary:\n1. Goal:\n2. Next:",
            "|Goal|Next|"},
           {"<analysis>\nx\n</analysis>\n<summary>\n1. Goal:\n2. Next:\n</summary>", "|Goal|Next|"},
           {"# Handoff\n1. Goal:\nx\n2. Next:\ny", "Handoff|Goal|Next|"},
           {"<state_snapshot>\n  <overall_goal>\n    <b>x</b>\n  </overall_goal>\n"
            "  <task_state>\n    1. Done: y\n  </task_state>\n</state_snapshot>",
            "|Overall goal|Task state|"}}) {
    EXPECT_EQ(headings_of(summary), headings) << summary;
  }
}

RC_GTEST_PROP(Sections, JoinedAreTheSummary, ()) {
  const std::string summary = *documents();
  std::string joined;
  for (const Section& section : split_sections(summary)) {
    RC_ASSERT(!section.text.empty());
    RC_ASSERT(!section.heading.empty() || joined.empty());
    joined += section.text;
  }
  RC_ASSERT(joined == summary);
}

TEST(LoadedRules, IncludeWhatTheFileSaysAndNoMore) {
  const std::string file =
      "# Rules\n\n- **Always** use `pnpm` instead of npm.\n- Run the tests before\n  committing.\n"
      "- Do not push to main, because CI deploys it.\n- Use tabs in Makefiles.\n"
      "- Web on 80, API on 81\n\n## Never\n\n1. Use sudo\n";
  for (const std::string& saved :
       {file, "\uFEFF" + replaced(file, "\n", "\r\n"), replaced(file, "\n", "\r")}) {
    const LoadedRules rules(saved);
    for (const auto* claim : {"use pnpm, not npm", "Before committing, always run tests",
                              "never push to main", "don't use sudo", "web on 80, API on 81"}) {
      EXPECT_TRUE(rules.include(claim)) << claim;
    }
    for (const auto* claim :
         {"use npm instead of pnpm", "run the tests after committing", "push to main", "use tabs",
          "use sudo", "web on 81, API on 80", "never push to main. Tag releases.", "the", ""}) {
      EXPECT_FALSE(rules.include(claim)) << claim;
    }
  }
}

TEST(LoadedRules, LeaveOutComments) {
  const LoadedRules rules(
      "<!-- Use yarn -->\n- Start notes with `<!--`\n- Use pnpm <!-- or bun -->\n<!--\n\n- Use "
      "tabs\n"
      "-->\n- Sign commits\n<!-- old:\n- Squash merges\n");
  EXPECT_TRUE(rules.include("use pnpm") && rules.include("sign commits"));
  for (const auto* claim : {"use yarn", "use tabs", "squash merges"}) {
    EXPECT_FALSE(rules.include(claim)) << claim;
  }
}

TEST(Repetition, IsTheSameInOtherWords) {
  for (const auto& [said, known] :
       Pairs{{"The user prefers pnpm over npm", "use pnpm instead of npm"},
             {"we keep totals in cents", "totals are kept in cents"},
             {"the docs get built by CI", "CI builds the docs"},
             {"Noted: don't deploy on Fridays.", "never deploy on Friday"},
             {"staging database: port 5433", "The staging database listens on port 5433"}}) {
    EXPECT_TRUE(merely_repeats(said, known)) << said;
  }
  for (const auto& [said, known] :
       Pairs{{"staging is on port 5434", "staging is on port 5433"},
             {"we keep totals in euros", "totals are kept in cents"},
             {"we keep order totals in cents", "totals are kept in cents"},
             {"we don't keep totals in cents", "totals are kept in cents"},
             {"we use redis", "we use postgres"},
             {"deploy on Friday", "never deploy on Friday"},
             {"never deploy on Friday", "deploy on Friday"},
             {"use npm, not pnpm", "use pnpm, not npm"},
             {"npm yerine pnpm", "pnpm yerine npm"},
             {"npm kullan", "npm kullanma"},
             {"turn caching on", "turn caching off"},
             {"use pnpm", "use pnpm for the docs site"}}) {
    EXPECT_FALSE(merely_repeats(said, known)) << said;
  }
}

RC_GTEST_PROP(Repetition, FindsARuleInItsOwnFile, ()) {
  const std::string rule = "tag " + *text_of({"never ", "before ", "80 ", "Redis ", ", ", "the "});
  RC_ASSERT(LoadedRules("# Rules\n- " + rule).include(rule) && merely_repeats(rule, rule));
  RC_ASSERT(!merely_repeats(rule + "Kafka", rule));
}

}  // namespace
}  // namespace sayso::extract
