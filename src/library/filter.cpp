#include "library/filter.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "text/unicode.h"

namespace sayso::library {
namespace {

using Value = log::Attribute::Value;

std::string compared(const Condition& condition, const std::string& text) {
  return condition.ignores_case ? text::case_folded(text) : text;
}

/// Clients often keep numbers as text.
std::optional<double> as_number(const Value& value) {
  if (const auto* text = std::get_if<std::string>(&value)) return number_in(*text);
  const auto* number = std::get_if<double>(&value);
  return number == nullptr ? std::nullopt : std::optional(*number);
}

bool passes_on_numbers(Test test, std::optional<double> held, std::optional<double> wanted) {
  if (!held || !wanted) return false;
  if (test == Test::less) return held < wanted;
  if (test == Test::at_most) return held <= wanted;
  if (test == Test::greater) return held > wanted;
  return test == Test::at_least ? held >= wanted : held == wanted;
}

bool is_equal(const Condition& condition, const Value& held) {
  const auto* wanted = std::get_if<std::string>(&condition.value);
  const auto* text = std::get_if<std::string>(&held);
  if (wanted != nullptr && text != nullptr) {
    return compared(condition, *text) == compared(condition, *wanted);
  }
  if (condition.test == Test::equals) return held == condition.value;
  if (const auto* flag = std::get_if<bool>(&held)) {
    return wanted != nullptr && *wanted == (*flag ? "true" : "false");
  }
  return passes_on_numbers(Test::equals, as_number(held), as_number(condition.value));
}

bool passes(const Condition& condition, const Value& held) {
  const Test test = condition.test;
  if (test == Test::equals || test == Test::spells) return is_equal(condition, held);
  if (test != Test::contains && test != Test::has_item) {
    return passes_on_numbers(test, as_number(held), as_number(condition.value));
  }

  const auto* given = std::get_if<std::string>(&condition.value);
  if (given == nullptr) return false;
  const std::string wanted = compared(condition, *given);
  if (test == Test::contains) {
    const auto* text = std::get_if<std::string>(&held);
    return text != nullptr && compared(condition, *text).find(wanted) != std::string::npos;
  }
  const auto* items = std::get_if<std::vector<std::string>>(&held);
  return items != nullptr && std::ranges::any_of(*items, [&](const std::string& item) {
           return compared(condition, item) == wanted;
         });
}

}  // namespace

bool Condition::admits(const log::Metadata& metadata) const {
  const Value* held = log::value_in(metadata, key);
  return (held != nullptr && passes(*this, *held)) != is_negated;
}

bool Filter::admits(const log::Metadata& metadata) const {
  const auto holds = [&](const auto& part) { return part.admits(metadata); };
  if (join == Join::all || is_empty()) {
    return std::ranges::all_of(conditions, holds) && std::ranges::all_of(groups, holds);
  }
  return std::ranges::any_of(conditions, holds) || std::ranges::any_of(groups, holds);
}

std::optional<double> number_in(std::string_view text) {
  if (text.empty() || text.find_first_not_of("0123456789+-.eE") != std::string_view::npos) {
    return std::nullopt;
  }
  const std::string ended(text);
  char* stop = nullptr;
  const double number = std::strtod(ended.c_str(), &stop);
  return *stop == '\0' && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

}  // namespace sayso::library
