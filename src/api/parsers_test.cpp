#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "api/filters.h"
#include "api/gate.h"
#include "api/inputs.h"
#include "api/schema.h"
#include "base/testing.h"

namespace sayso::api {
namespace {

/// Made of the words of both grammars, so that some are filters and most are nearly so.
Json any_json(int depth = 3) {
  const auto word = rc::gen::element<std::string>(
      "AND", "OR", "key", "value", "filterType", "numeric", "numericOperator", ">", "negate",
      "true", "field", "operator", "operands", "and", "eq", "gt", "caseSensitive", "n", "7");
  const int choice = *rc::gen::inRange(0, depth == 0 ? 4 : 8);
  if (choice < 4) return std::array{Json(), Json(7), Json(true), Json(*word)}.at(choice);
  Json value = choice == 4 ? Json::array() : Json::object();
  for (int count = *rc::gen::inRange(0, 5); count > 0; --count) {
    (value.is_array() ? value.emplace_back() : value[*word]) = any_json(depth - 1);
  }
  return value;
}

/// Whether it is taken. Any failure but a refusal escapes.
bool is_taken(const std::function<void()>& read) try {
  read();
  return true;
} catch (const Error& error) {
  if (error.failure() != Failure::invalid) throw;
  return false;
}

Schema sample_schema() {
  return {parse_yaml(R"(
    type: object
    additionalProperties: false
    properties:
      n: {type: integer, minimum: 1, default: 3}
      key: {type: [string, "null"], maxLength: 2, pattern: "^[^x]*$"}
      value: {type: array, items: {type: boolean}})"),
          {}};
}

RC_GTEST_PROP(Filters, AnyJsonIsReadOrRefused, ()) {
  const Json filter = any_json();
  for (const auto read : {read_v5_filter, read_legacy_filter}) {
    const bool is_read = is_taken([&] { std::ignore = read(filter).admits({{"n", 7.0}}); });
    RC_ASSERT(!is_read || filter.is_null() || filter.is_object());
  }
}

RC_GTEST_PROP(Filters, BothGrammarsMeanTheSame, ()) {
  const auto [v5, legacy] = *rc::gen::element(std::pair{"gt", ">"}, std::pair{"gte", ">="},
                                              std::pair{"lt", "<"}, std::pair{"eq", "="});
  const int bound = *rc::gen::inRange(-3, 3);
  const log::Metadata metadata{{"n", static_cast<double>(*rc::gen::inRange(-3, 3))}};
  const Json condition{{"key", "n"},
                       {"value", std::to_string(bound)},
                       {"filterType", "numeric"},
                       {"numericOperator", legacy}};
  RC_ASSERT(read_v5_filter({{"field", "n"}, {"operator", v5}, {"value", bound}}).admits(metadata) ==
            read_legacy_filter({{"OR", Json::array({condition})}}).admits(metadata));
}

TEST(Filters, HaveLimitsOfDepthAndSize) {
  Json deep{{"key", "a"}, {"value", "b"}};
  const Json wide{{"AND", std::vector<Json>(201, deep)}};
  for (int level = 0; level < 8; ++level) deep = {{"AND", Json::array({deep})}};
  EXPECT_FALSE(read_legacy_filter(deep).admits({}));
  EXPECT_THAT([&] { std::ignore = read_legacy_filter({{"OR", Json::array({deep})}}); },
              fails_with(Failure::invalid, "8 deep"));
  EXPECT_THAT([&] { std::ignore = read_legacy_filter(wide); }, fails_with(Failure::invalid, "200"));
}

RC_GTEST_PROP(Bodies, BracketsInTextsAreNoNesting, ()) {
  const auto text =
      *rc::gen::container<std::string>(100, rc::gen::elementOf(std::string("[{\"\\,")));
  const Json value{text, any_json(), text};
  RC_ASSERT(parse_json(value.dump()) == value);
}

TEST(Bodies, NestingHasALimit) {
  const auto nested = [](std::size_t depth) {
    return std::string(depth, '[') + std::string(depth, ']');
  };
  EXPECT_TRUE(parse_json(nested(32)).is_array());
  EXPECT_THAT([&] { std::ignore = parse_json(nested(33)); },
              fails_with(Failure::invalid, "32 deep"));
}

RC_GTEST_PROP(Schemas, WhatHasPassedPassesAgainExactlyAndUnchanged, ()) {
  static const Schema kSchema = sample_schema();
  Json value{{*rc::gen::element("n", "key", "value"), any_json(1)}};
  if (!is_taken([&] { kSchema.conform(value, Strictness::loose); })) return;
  Json again = value;
  kSchema.conform(again, Strictness::exact);
  RC_ASSERT(again == value);
}

TEST(Schemas, FillInDefaultsAndReadTextsOnlyIfLoose) {
  Json value{{"n", nullptr}, {"key", "éé"}, {"value", "true,false"}};
  Json copy = value;
  EXPECT_THAT([&] { sample_schema().conform(copy, Strictness::exact); },
              fails_with(Failure::invalid, "value must be of the type"));
  sample_schema().conform(value, Strictness::loose);
  EXPECT_EQ(value, (Json{{"n", 3}, {"key", "éé"}, {"value", {true, false}}}));
}

RC_GTEST_PROP(Forms, AnyNamesGiveAnObject, ()) {
  const auto name = rc::gen::container<std::string>(rc::gen::elementOf(std::string("a[]")));
  std::vector<FormField> form;
  for (const std::string& one : *rc::gen::container<std::vector<std::string>>(name)) {
    form.push_back({one, "x"});
  }
  RC_ASSERT(object_of(form).size() <= form.size());
}

TEST(Forms, BracketsMakeListsAndObjects) {
  EXPECT_EQ(
      object_of(std::vector<FormField>{{"t[]", "a"}, {"t[]", "b"}, {"m[k]", "v"}, {"m[l][]", "w"}}),
      parse_json(R"({"t": ["a", "b"], "m": {"k": "v", "l": ["w"]}})"));
}

TEST(Hosts, AreReadStrictly) {
  EXPECT_EQ(host_in("LocalHost:80"), "localhost");
  EXPECT_EQ(host_in("[::1]:80"), "::1");
  for (const char* bad : {"", "a b", "a, b", "a@localhost", "localhost:x", "localhost/", "a\""}) {
    EXPECT_EQ(host_in(bad), "") << bad;
  }
}

}  // namespace
}  // namespace sayso::api
