#include "memory/code_names.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

namespace sayso::memory {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

std::string any_text() {
  const std::vector<std::string> pieces = {" ",    "\n",   "`",   ".",  "/",  "-",
                                           ":",    "(",    "\"",  "é",  "関", "def",
                                           "cart", "Cart", "a_b", "80", " =", "\xff"};
  std::string text;
  for (const std::string& piece :
       *rc::gen::container<std::vector<std::string>>(rc::gen::elementOf(pieces))) {
    text += piece;
  }
  return text;
}

TEST(PossiblePaths, AreTakenWithoutThePunctuationAroundThem) {
  EXPECT_THAT(possible_paths("See (src/cart.ts:40), the Makefile, `setup` and ./a/ö.py."),
              ElementsAre("src/cart.ts", "Makefile", "setup", "./a/ö.py"));
  EXPECT_THAT(possible_paths("Always test the setup file."), IsEmpty());
}

TEST(HasName, TakesWholeWordsInTheirOwnCase) {
  EXPECT_TRUE(has_name("x = cart.parseCart(1)", "parseCart"));
  EXPECT_TRUE(has_name("\xEF\xBB\xBFparseCart\r\n", "parseCart"));
  EXPECT_TRUE(has_name("関数parseCartは", "parseCart"));
  EXPECT_FALSE(has_name("parseCarts _parseCart parsecart parseCarté", "parseCart"));
  EXPECT_FALSE(has_name("4.20.1 120", "20"));
}

TEST(SharedNames, AreWordsThatLookLikeNames) {
  const std::string text = "Totals use parseCart, MAX_ITEMS, `round`, tax() and Redis on port 6379";
  EXPECT_THAT(shared_names(text, "// " + text, {}),
              ElementsAre("parseCart", "MAX_ITEMS", "round", "tax", "Redis", "6379"));
  EXPECT_THAT(shared_names(text, "nothing of the kind", {}), IsEmpty());
}

TEST(SharedNames, IncludePlainWordsOnlyWhereTheCodeDeclaresThem) {
  const std::string claim = "checkout needs the total, left-pad, deploy and serde";
  EXPECT_THAT(shared_names(claim, "def checkout():\n  total = 1  # needs care\n", {}),
              ElementsAre("checkout"));
  EXPECT_THAT(shared_names(claim, "{\"left-pad\": 1}\r\ndeploy: build\r\nserde = 1", {}),
              ElementsAre("left-pad", "deploy", "serde"));
}

TEST(SharedNames, LeaveOutThePathAndItsLineNumber) {
  EXPECT_THAT(shared_names("`src/Cart.ts:40` has addItem", "class Cart { addItem(40) }",
                           {"web/src/Cart.ts"}),
              ElementsAre("addItem"));
}

RC_GTEST_PROP(SharedNames, AreInTheCodeThatTheyWereSeenIn, ()) {
  const std::string claim = any_text();
  const std::string code = any_text() + claim;
  for (const std::string& name : shared_names(claim, code, possible_paths(any_text()))) {
    RC_ASSERT(has_name(code, name));
    RC_ASSERT(claim.find(name) != std::string::npos);
  }
}

}  // namespace
}  // namespace sayso::memory
