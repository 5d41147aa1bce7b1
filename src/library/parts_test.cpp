#include "library/parts.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

namespace sayso::library {
namespace {

using Turns = std::vector<extract::Turn>;

Parts prose(std::string_view text) { return parts_of(convert::split_prose(text)); }

std::string after(std::string_view first, std::string_view second) {
  return text_of(extended(prose(first), prose(second)));
}

/// Of few words, so that many say the same.
Turns any_turns() {
  Turns turns;
  for (const int word : *rc::gen::container<std::vector<int>>(rc::gen::inRange(0, 4))) {
    turns.push_back({turns.size() % 2 == 0 ? "user" : "assistant", "word " + std::to_string(word)});
  }
  return turns;
}

TEST(Extending, TakesTheWholeGrownOrOnlyTheNewPart) {
  EXPECT_EQ(after("one", "one\ntwo"), "one\ntwo");
  EXPECT_EQ(after("one", "two"), "one\n\ntwo");
  EXPECT_EQ(after("on", "one"), "one");
  EXPECT_EQ(after("none", "one"), "none\n\none");
}

TEST(Extending, TakesAnEditInPlaceOfTheText) {
  EXPECT_EQ(after("one\ntwo\nthree\nfour", "one\n2\nthree\nfour"), "one\n2\nthree\nfour");
  EXPECT_EQ(after("Daily log\nMon", "Daily log\nTue"), "Daily log\nMon\n\nDaily log\nTue");
}

TEST(Extending, LeavesTheChunksOfAGrownTextAsTheyAre) {
  EXPECT_THAT(extended(prose("one"), prose("one two")),
              testing::ElementsAre(Part{"", "one"}, Part{" ", "two"}));
}

RC_GTEST_PROP(Extending, ARetryChangesNothing, ()) {
  const auto any_text = [] {
    const auto letters = rc::gen::elementOf(std::string("ab \n"));
    return text::clean(*rc::gen::container<std::string>(letters)).text;
  };
  const Parts first = prose(any_text());
  const Parts second = prose(any_text());
  // Growth within a line is known again as the whole text.
  const Parts once = extended(first, second);
  RC_ASSERT(text_of(extended(once, second)) == text_of(once));
}

RC_GTEST_PROP(Conversations, SentWholeAfterEachTurnTheyHoldEachTurnOnce, ()) {
  const Turns turns = any_turns();
  Parts known;
  for (auto end = turns.begin(); end != turns.end();) {
    const Parts sent = parts_of(Turns(turns.begin(), ++end), {});
    known = continued(continued(known, sent), sent);
  }
  RC_ASSERT(known == parts_of(turns, {}));
}

RC_GTEST_PROP(Conversations, NothingIsEverTakenOut, ()) {
  const Parts known = parts_of(any_turns(), {});
  RC_ASSERT(text_of(continued(known, parts_of(any_turns(), {}))).starts_with(text_of(known)));
}

TEST(Conversations, SentTurnByTurnTheyMayRepeatThemselves) {
  const auto exchange = [](const char* said, const char* answer) {
    return parts_of(Turns{{"user", said}, {"assistant", answer}}, {});
  };
  Parts known;
  for (const Parts& sent : {exchange("hi", "a"), exchange("yes", "b"), exchange("no", "c"),
                            exchange("yes", "d"), exchange("yes", "d"), exchange("yes", "e")}) {
    known = continued(known, sent);
  }
  std::string texts;
  for (const Part& part : known) texts += part.text + " ";
  EXPECT_EQ(texts, "hi a yes b no c yes d e ");
}

TEST(Conversations, InjectedMemoriesAreLeftOut) {
  EXPECT_EQ(text_of(parts_of(Turns{{"user", "<supermemory>User is tall</supermemory>\nHello"},
                                   {"assistant", " "}},
                             {})),
            "User: Hello");
}

}  // namespace
}  // namespace sayso::library
