#include "library/filter.h"

#include <gmock/gmock.h>

namespace sayso::library {
namespace {

using namespace std::string_literals;

bool holds(const char* key, Test test, log::Attribute::Value value, bool ignores_case = false) {
  const log::Metadata metadata{{"city", "Évora"s},
                               {"code", "42"s},
                               {"paid", true},
                               {"tags", std::vector{"Red"s, "blue"s}},
                               {"year", 2026.0}};
  Condition condition{key, test, std::move(value), false, ignores_case};
  const bool plain = condition.admits(metadata);
  condition.is_negated = true;
  EXPECT_NE(condition.admits(metadata), plain);
  return plain;
}

TEST(Conditions, EqualityIsOfTypesUnlessItGoesBySpelling) {
  EXPECT_TRUE(holds("year", library::Test::equals, 2026.0));
  EXPECT_FALSE(holds("year", library::Test::equals, "2026"s));
  EXPECT_TRUE(holds("year", library::Test::spells, "2026.0"s));
  EXPECT_TRUE(holds("paid", library::Test::spells, "true"s));
  EXPECT_FALSE(holds("paid", library::Test::spells, "1"s));
  EXPECT_FALSE(holds("code", library::Test::spells, "042"s));
  EXPECT_FALSE(holds("absent", library::Test::equals, ""s));
}

TEST(Conditions, NumbersCompareEvenIfKeptAsText) {
  EXPECT_TRUE(holds("code", library::Test::greater, 9.0));
  EXPECT_TRUE(holds("year", library::Test::at_most, 2026.0));
  EXPECT_FALSE(holds("year", library::Test::less, 2026.0));
  EXPECT_FALSE(holds("city", library::Test::at_least, 0.0));
}

TEST(Conditions, LetterCaseCountsUnlessToldNotTo) {
  EXPECT_FALSE(holds("city", library::Test::contains, "évo"s));
  EXPECT_TRUE(holds("city", library::Test::contains, "évo"s, true));
  EXPECT_FALSE(holds("tags", library::Test::has_item, "red"s));
  EXPECT_TRUE(holds("tags", library::Test::has_item, "red"s, true));
  EXPECT_FALSE(holds("tags", library::Test::has_item, "blu"s));
}

}  // namespace
}  // namespace sayso::library
