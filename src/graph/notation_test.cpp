// The readers of what people write: the notation, names, and the text of a claim.
#include "graph/notation.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "base/testing.h"
#include "graph/mentions.h"
#include "graph/names.h"
#include "text/unicode.h"

namespace sayso::graph {
namespace {

using log::Edge;
using log::Mention;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::Pair;

std::string any_name() {
  const auto piece = rc::gen::element<std::string>("a", "Cart", "8", " ", ":", "::", "/", ".", "-",
                                                   ">", "_", "`", "ş", "库");
  std::string name = "n";
  for (const std::string& each : *rc::gen::container<std::vector<std::string>>(piece)) name += each;
  return name + "n";
}

std::vector<std::pair<std::string, Basis>> taken_from(const log::Statement& statement) {
  std::vector<std::pair<std::string, Basis>> taken;
  for (const Named& named : entities_of(statement)) {
    taken.emplace_back(named.mention.name, named.basis);
  }
  return taken;
}

TEST(Notation, ATypeFollowsALoneColon) {
  EXPECT_EQ(parse_mention(" order  queue : service "), (Mention{"order queue", "service"}));
  EXPECT_EQ(parse_mention("std::vector:class"), (Mention{"std::vector", "class"}));
  EXPECT_EQ(parse_mention("node:fs:"), Mention{"node:fs"});
  for (const char* name : {"std::vector", "localhost:8080", "https://a.test", "C:\\code"}) {
    EXPECT_EQ(parse_mention(name), Mention{name});
  }
  EXPECT_THAT([] { return parse_mention(":service"); }, fails_with(Failure::usage, "no name"));
}

TEST(Notation, ARelationIsThreeWordsOrHasOneArrow) {
  EXPECT_EQ(parse_edge("a::b uses src/c.ts"), (Edge{"a::b", "uses", "src/c.ts"}));
  EXPECT_EQ(parse_edge("web shop -runs-on-> the VM"), (Edge{"web shop", "runs-on", "the VM"}));
  for (const char* unclear :
       {"", "a b", "a depends on b", "a -> b", "-x-> a b", "a -x-> b -y-> c"}) {
    EXPECT_THAT([&] { return parse_edge(unclear); }, fails_with(Failure::usage, "FROM -TYPE-> TO"));
  }
}

RC_GTEST_PROP(Notation, AnyNameCanBeGivenAType, ()) {
  const std::string name = text::one_line(any_name());
  const auto type = *rc::gen::element<std::string>("", "service", "data store");
  RC_ASSERT(parse_mention(name + ":" + type) == (Mention{name, type}));
}

RC_GTEST_PROP(Notation, ARelationReadsBackOrIsRefusedButIsNeverMisread, ()) {
  const Edge edge{text::one_line(any_name()), "depends_on", text::one_line(any_name())};
  try {
    RC_ASSERT(parse_edge(notation_of(edge)) == edge);
  } catch (const Error&) {
    RC_ASSERT((edge.from + edge.to).find("-> ") != std::string::npos);
  }
}

TEST(Names, ATypeHasOneSpelling) {
  for (const char* written : {"dependsOn", "Depends-On", " DEPENDS  ON ", "_depends__on"}) {
    EXPECT_EQ(type_name(written), "depends_on");
  }
}

RC_GTEST_PROP(Names, ATypesNameIsItsOwn, ()) {
  const std::string name = type_name(any_name());
  RC_ASSERT(type_name(name) == name);
}

TEST(Names, VariantsDifferInSeparatorsOrNumber) {
  const std::vector<std::string_view> names{
      "retry policy", "cache", "RetryPolicies", "caches", "Python 3.11", "Python 31.1", "as", "a"};
  EXPECT_THAT(variants_among(names), ElementsAre(Pair(0, 2), Pair(1, 3)));
}

TEST(Mentions, AreTakenFromFilesCodeAndTheSubject) {
  EXPECT_THAT(
      taken_from({.text = "totals: useCart() in cart.ts calls tax::rate, see ./lib/tax.h:12:3. Run "
                          "`make` with MAX_JOBS.",
                  .subject = "totals",
                  .files = {"src/cart.ts"},
                  .entities = {{"usecart", "hook"}},
                  .edges = {{"Totals", "needs", "Redis"}}}),
      ElementsAre(Pair("usecart", Basis::declared), Pair("src/cart.ts", Basis::file),
                  Pair("tax::rate", Basis::identifier), Pair("lib/tax.h", Basis::file),
                  Pair("make", Basis::identifier), Pair("MAX_JOBS", Basis::identifier),
                  Pair("totals", Basis::subject), Pair("Redis", Basis::relation)));
  EXPECT_THAT(taken_from({.text = "使用useCart函数"}),
              ElementsAre(Pair("useCart", Basis::identifier)));
}

TEST(Mentions, ProseHasNone) {
  EXPECT_THAT(taken_from({.text = "Read and/or write, e.g. in v1.2 or 3.11. Well-known: use "
                                  "--dry_run, see https://a.test/b.html...Then stop [secret]"}),
              IsEmpty());
}

RC_GTEST_PROP(Mentions, AnyTextGivesAFewOfItsOwnParts, ()) {
  const std::string text = any_name() + *rc::gen::arbitrary<std::string>() + any_name();
  const std::vector<Named> names = entities_of({.text = text});
  RC_ASSERT(names.size() <= 20U);
  for (const Named& named : names) {
    RC_ASSERT(!named.key.empty() && text.find(named.mention.name) != std::string::npos);
  }
}

}  // namespace
}  // namespace sayso::graph
