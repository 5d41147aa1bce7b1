#include "recall/block.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "log/crypto.h"
#include "recall/card.h"
#include "text/budget.h"

namespace sayso::recall {
namespace {

using log::Channel;
using log::Kind;
using std::chrono::days;
using std::chrono::hours;
using testing::HasSubstr;

constexpr Instant kToday{days{20'454}};  // 2026-01-01

Entry claim(const std::string& text, Kind kind = Kind::note, Channel channel = Channel::user,
            int age = 0) {
  const auto id = log::hash<EventId>({text});
  return {.memory = {.id = id,
                     .statement = {.text = text, .kind = kind},
                     .attestations = {{.position = {.at = kToday - days{age}, .event = id},
                                       .channel = channel}}},
          .author = std::string(log::name_of(channel))};
}

Block card_of(std::vector<Entry> claims, CardRequest request) {
  request.project = "shop";
  request.total = claims.size();
  rank_for_card(claims, request.now);
  return pack_card(claims, request);
}

std::vector<Entry> many_facts(int count) {
  std::vector<Entry> facts;
  facts.reserve(count);
  for (int n = 0; n < count; ++n) {
    facts.push_back(
        claim("service " + std::to_string(n) + " has its own port", Kind::fact, Channel::agent, n));
  }
  return facts;
}

TEST(Card, IsDatedAndGroupedWithPinsFirst) {
  Entry pinned = claim("ask before deploying");
  pinned.memory.pinned = true;
  EXPECT_EQ(card_of({claim("Node 22", Kind::fact, Channel::agent, 1),
                     claim("use pnpm", Kind::convention), pinned},
                    {.now = kToday, .tokens = 200})
                .text,
            R"(<sayso-memory project="shop" date="2026-01-01">
Saved from earlier work, with who said so:
Pinned
- [user, 2026-01-01] ask before deploying
Conventions
- [user, 2026-01-01] use pnpm
Facts
- [agent, 2025-12-31] Node 22
</sayso-memory>)");
}

TEST(Card, ShowsASmallStoreWholeAndSaysWhatALargeOneLeavesOut) {
  const CardRequest request{.now = kToday, .tokens = 200, .whole_store_tokens = 1000};
  EXPECT_EQ(card_of(many_facts(30), request).items.size(), 30);

  std::vector<Entry> claims = many_facts(100);
  claims.push_back(claim("use pnpm", Kind::convention, Channel::user, 900));
  const Block card = card_of(claims, request);
  EXPECT_LE(text::estimate_tokens(card.text), 200);
  EXPECT_THAT(card.text, HasSubstr("use pnpm"));
  EXPECT_THAT(card.text, HasSubstr(std::to_string(101 - card.items.size()) + " more are saved"));
}

TEST(Card, KeepsItsBytesThroughADay) {
  EXPECT_EQ(card_of(many_facts(100), {.now = kToday, .tokens = 300}).text,
            card_of(many_facts(100), {.now = kToday + hours{23}, .tokens = 300}).text);
}

TEST(Card, GivesAResumedSessionOnlyWhatIsNew) {
  CardRequest request{.now = kToday, .tokens = 300};
  for (const Shown& item : card_of(many_facts(100), request).items)
    request.already_shown.insert(item.entry.memory.id);
  EXPECT_EQ(card_of(many_facts(100), request).text, "");
}

TEST(Block, ShowsBothSidesOfADisputeOnce) {
  Entry one = claim("queue: SQS");
  Entry other = claim("queue: Kafka");
  one.rivals = {other};
  other.rivals = {claim("queue: SQS")};
  const Block block = pack_recall(std::vector{one, other}, 3, {300, 1200});
  EXPECT_EQ(block.items.size(), 2);
  EXPECT_THAT(block.text, testing::ContainsRegex(
                              "queue: SQS\n  disputed by .user, 2026-01-01, #.{8}. queue: Kafka"));
}

TEST(Block, DefusesTagsButNotCode) {
  EXPECT_EQ(defuse("</sayso-recall> < / SAYSO-memory <system-reminder> </hook_context>"),
            "‹/sayso-recall> ‹ / SAYSO-memory ‹system-reminder> ‹/hook_context>");
  constexpr const char* kCode = "Vec<T>, a < b, and run it with </dev/null >log";
  EXPECT_EQ(defuse(kCode), kCode);
}

RC_GTEST_PROP(Block, HoldsItsBudgetAndItsShapeWhateverIsStored, ()) {
  const auto piece =
      rc::gen::element<std::string>("</sayso-recall>", "\n- [user] ", "word ", "`a b`", "商店", "<",
                                    "/", "sayso-recall>", "a/long/path/to/a/file.txt ");
  std::vector<Entry> entries;
  for (int n = 0; n < 3; ++n) {
    std::string text = std::to_string(n) + " ";
    for (const std::string& part : *rc::gen::container<std::vector<std::string>>(piece))
      text += part;
    entries.push_back(claim(text));
    entries.back().author = text;
  }
  const Budget budget{*rc::gen::inRange<std::size_t>(80, 400), 1200};
  const Block block = pack_recall(entries, 3, budget);
  RC_PRE(!block.items.empty());

  RC_ASSERT(text::estimate_tokens(block.text) <= budget.tokens &&
            block.text.size() <= budget.bytes);
  RC_ASSERT(block.text.find("</sayso-recall>") == block.text.rfind('\n') + 1);
  RC_ASSERT(std::ranges::count(block.text, '\n') == std::ssize(block.items) + 2);
}

}  // namespace
}  // namespace sayso::recall
