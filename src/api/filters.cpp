#include "api/filters.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace sayso::api {
namespace {

using library::Condition;
using library::Filter;
using library::Test;

constexpr int kV5Depth = 5;
constexpr int kLegacyDepth = 8;
constexpr int kMostConditions = 200;

struct Operator {
  std::string_view name;
  Test test;
  bool is_negated = false;
};

constexpr auto kV5Operators = std::to_array<Operator>({{"eq", Test::equals},
                                                       {"neq", Test::equals, true},
                                                       {"gt", Test::greater},
                                                       {"gte", Test::at_least},
                                                       {"lt", Test::less},
                                                       {"lte", Test::at_most},
                                                       {"contains", Test::contains},
                                                       {"notContains", Test::contains, true},
                                                       {"arrayContains", Test::has_item},
                                                       {"arrayNotContains", Test::has_item, true}});
constexpr auto kLegacyTypes = std::to_array<Operator>({{"metadata", Test::spells},
                                                       {"numeric", Test::spells},
                                                       {"string_contains", Test::contains},
                                                       {"array_contains", Test::has_item}});
constexpr auto kLegacyOperators = std::to_array<Operator>({{"=", Test::spells},
                                                           {">", Test::greater},
                                                           {">=", Test::at_least},
                                                           {"<", Test::less},
                                                           {"<=", Test::at_most}});

Error bad_filter(const std::string& problem) {
  return {Failure::invalid, "in the filter, " + problem, "see its grammar in /openapi.json"};
}

const Json& member(const Json& node, const char* name) {
  static const Json kNull;
  return node.contains(name) ? node.at(name) : kNull;
}

Operator look_up(std::span<const Operator> operators, const Json& node, const char* name,
                 std::string_view usual = "") {
  const Json& written = member(node, name);
  std::string known;
  for (const Operator& one : operators) {
    if (written.is_null() ? one.name == usual : written == one.name) return one;
    known += fmt::format(" {}", one.name);
  }
  throw bad_filter(fmt::format("{} must be one of{}", name, known));
}

std::string key_in(const Json& node, const char* name) {
  const Json& key = member(node, name);
  if (!key.is_string() || key.get_ref<const std::string&>().empty()) {
    throw bad_filter(fmt::format("a condition has no {}", name));
  }
  return key;
}

bool flag_in(const Json& node, const char* name, bool usual) {
  const Json& flag = member(node, name);
  if (flag.is_null()) return usual;
  if (flag.is_boolean()) return flag;
  if (flag != "true" && flag != "false")
    throw bad_filter(std::string(name) + " must be true or false");
  return flag == "true";
}

bool is_comparison(Test test) { return test >= Test::less && test <= Test::at_least; }

Condition v5_condition(const Json& node) {
  const Operator chosen = look_up(kV5Operators, node, "operator");
  Condition condition{.key = key_in(node, "field"),
                      .test = chosen.test,
                      .is_negated = chosen.is_negated,
                      .ignores_case = !flag_in(node, "caseSensitive", true)};
  const Json& value = member(node, "value");
  if (value.is_string() && !is_comparison(chosen.test)) {
    condition.value = value.get<std::string>();
  } else if (value.is_number() && (chosen.test == Test::equals || is_comparison(chosen.test))) {
    condition.value = value.get<double>();
  } else if (value.is_boolean() && chosen.test == Test::equals) {
    condition.value = value.get<bool>();
  } else {
    throw bad_filter(
        fmt::format("{} cannot take a value of the type {}", chosen.name, value.type_name()));
  }
  return condition;
}

Condition legacy_condition(const Json& node) {
  Operator chosen = look_up(kLegacyTypes, node, "filterType", "metadata");
  const Json& given = member(node, "value");
  if (given.is_null() || given.is_structured()) throw bad_filter("a condition has no plain value");
  const std::string value = given.is_string() ? given.get<std::string>() : given.dump();
  Condition condition{.key = key_in(node, "key"),
                      .value = value,
                      .is_negated = flag_in(node, "negate", false),
                      .ignores_case = flag_in(node, "ignoreCase", false)};
  if (chosen.name == "numeric") {
    const std::optional<double> number = library::number_in(value);
    if (!number) throw bad_filter("a numeric condition has no number");
    chosen = look_up(kLegacyOperators, node, "numericOperator", "=");
    condition.value = *number;
  }
  condition.test = chosen.test;
  return condition;
}

/// A node's operands, if it is a group.
struct Group {
  Filter::Join join{};
  const Json* operands = nullptr;
};

Group v5_group(const Json& node) {
  const Json& name = member(node, "operator");
  if (name != "and" && name != "or") return {};
  const Json& operands = member(node, "operands");
  if (operands.empty()) throw bad_filter("a group has no operands");
  return {name == "and" ? Filter::Join::all : Filter::Join::any, &operands};
}

Group legacy_group(const Json& node) {
  if (node.contains("AND") && node.contains("OR")) throw bad_filter("a group has both AND and OR");
  if (node.contains("AND")) return {Filter::Join::all, &node.at("AND")};
  return node.contains("OR") ? Group{Filter::Join::any, &node.at("OR")} : Group{};
}

struct Reader {
  Group (*group_of)(const Json&);
  Condition (*condition_of)(const Json&);
  int most_depth = 0;
  int conditions = 0;

  Filter read(const Json& root) {
    Filter filter;
    if (!root.is_null() && root != Json::object()) add(filter, root, 1);
    return filter;
  }

  void add(Filter& parent, const Json& node, int depth) {
    const Group group = group_of(node);
    const bool is_leaf = group.operands == nullptr;
    if ((is_leaf || group.operands->empty()) && ++conditions > kMostConditions) {
      throw bad_filter(fmt::format("there are more than {} conditions", kMostConditions));
    }
    if (is_leaf) {
      parent.conditions.push_back(condition_of(node));
      return;
    }
    if (!group.operands->is_array()) throw bad_filter("a group's operands are no list");
    if (depth > most_depth)
      throw bad_filter(fmt::format("groups nest more than {} deep", most_depth));
    Filter& filter = parent.groups.emplace_back(Filter{group.join});
    for (const Json& operand : *group.operands) add(filter, operand, depth + 1);
  }
};

}  // namespace

Filter read_v5_filter(const Json& filter) {
  return Reader{v5_group, v5_condition, kV5Depth}.read(filter);
}

Filter read_legacy_filter(const Json& filter) {
  return Reader{legacy_group, legacy_condition, kLegacyDepth}.read(filter);
}

}  // namespace sayso::api
