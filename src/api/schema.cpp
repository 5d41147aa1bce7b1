#include "api/schema.h"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <cmath>

#include "memory/draft.h"

namespace sayso::api {
namespace {

bool is_of_type(const Json& value, const Json& type) {
  if (type.is_array()) {
    return std::ranges::any_of(type, [&](const Json& one) { return is_of_type(value, one); });
  }
  if (type != "integer") return type == value.type_name();
  return value.is_number() && std::trunc(value.get<double>()) == value.get<double>();
}

bool fits_type(const Json& value, const Json& schema) {
  return !schema.contains("type") || is_of_type(value, schema.at("type"));
}

Json spelt_by(const std::string& text, const Json& schema) {
  if (fits_type(Json::array(), schema) && !text.starts_with('[')) return memory::split_list(text);
  try {
    return parse_json(text);
  } catch (const Error&) {
    return text;
  }
}

std::size_t count_characters(const std::string& text) {
  return static_cast<std::size_t>(std::ranges::count_if(
      text, [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; }));
}

std::string place_of(const std::vector<Json>& path) {
  std::string place;
  for (const Json& step : path) {
    place +=
        (place.empty() ? "" : ".") + (step.is_string() ? step.get<std::string>() : step.dump());
  }
  return place.empty() ? "the request" : fmt::format("{:.200}", place);
}

}  // namespace

Misfit::Misfit(const std::string& problem, std::vector<Json> path)
    : Error(Failure::invalid, place_of(path) + " " + problem, "see /openapi.json"),
      path_(std::make_shared<const std::vector<Json>>(std::move(path))) {}

Response Misfit::response() const {
  const Json problem{{"message", cause()}, {"path", *path_}};
  return reply({{"success", false}, {"error", Json::array({problem})}}, 400);
}

class Schema::Walk {
 public:
  Walk(const Schema& whole, Strictness strictness) : whole_(whole), strictness_(strictness) {}

  void visit(Json& value, const Json& schema) {
    if (strictness_ == Strictness::loose && value.is_string() && !fits_type(value, schema)) {
      value = spelt_by(value.get<std::string>(), schema);
    }
    if (!fits_type(value, schema)) fail("must be of the type " + schema.at("type").dump());
    if (schema.contains("enum") && std::ranges::count(schema.at("enum"), value) == 0) {
      fail("must be one of " + schema.at("enum").dump());
    }
    if (value.is_number()) bound(value.get<double>(), schema, "minimum", "maximum", "be");
    if (value.is_string()) visit_text(value.get_ref<const std::string&>(), schema);
    if (value.is_array()) visit_array(value, schema);
    if (value.is_object()) visit_object(value, schema);
  }

 private:
  [[noreturn]] void fail(const std::string& problem) const { throw Misfit(problem, path_); }

  void bound(double number, const Json& schema, const char* least, const char* most,
             std::string_view verb) const {
    if (number < schema.value(least, number)) {
      fail(fmt::format("must {} at least {}", verb, schema.at(least).dump()));
    }
    if (number > schema.value(most, number)) {
      fail(fmt::format("must {} at most {}", verb, schema.at(most).dump()));
    }
  }

  void bound_size(std::size_t size, const Json& schema, const char* least, const char* most) const {
    bound(static_cast<double>(size), schema, least, most, "have a length of");
  }

  void visit_text(const std::string& text, const Json& schema) const {
    bound_size(count_characters(text), schema, "minLength", "maxLength");
    const std::string pattern = schema.value("pattern", "");
    if (!pattern.empty() && !RE2::PartialMatch(text, *whole_.patterns_.at(pattern))) {
      fail("must match " + pattern);
    }
  }

  void visit_at(Json step, Json& value, const Json& schema) {
    path_.push_back(std::move(step));
    visit(value, schema);
    path_.pop_back();
  }

  void visit_array(Json& array, const Json& schema) {
    bound_size(array.size(), schema, "minItems", "maxItems");
    if (!schema.contains("items")) return;
    for (std::size_t at = 0; at < array.size(); ++at) visit_at(at, array[at], schema.at("items"));
  }

  void visit_object(Json& object, const Json& schema) {
    static const Json kNone = Json::object();
    const Json& known = schema.contains("properties") ? schema.at("properties") : kNone;
    const Json& other =
        schema.contains("additionalProperties") ? schema.at("additionalProperties") : kNone;
    auto& members = object.get_ref<Json::object_t&>();
    std::erase_if(members, [&](const auto& member) {
      const Json& own = known.contains(member.first) ? known.at(member.first) : kNone;
      return member.second.is_null() && !(own.contains("type") && fits_type(nullptr, own));
    });
    bound_size(members.size(), schema, "minProperties", "maxProperties");
    for (const auto& [name, member] : known.items()) {
      if (member.contains("default")) members.try_emplace(name, member.at("default"));
    }
    for (const Json& name : schema.value("required", Json::array())) {
      if (object.contains(name.get_ref<const std::string&>())) continue;
      path_.push_back(name);
      fail("is required");
    }
    for (auto& [name, value] : members) {
      path_.emplace_back(name);
      if (schema.contains("propertyNames")) visit_text(name, schema.at("propertyNames"));
      if (!known.contains(name) && other == false) fail("is not known");
      if (known.contains(name) || !other.empty())
        visit(value, known.contains(name) ? known.at(name) : other);
      path_.pop_back();
    }
  }

  const Schema& whole_;
  Strictness strictness_;
  std::vector<Json> path_;
};

Schema::Schema() : schema_{{"type", "object"}} {}

Schema::Schema(const Json& schema, const Json& root) : schema_(resolved(schema, root)) {
  compile_patterns(schema_);
}

void Schema::compile_patterns(const Json& schema) {
  if (!schema.is_structured()) return;
  if (const auto found = schema.find("pattern"); found != schema.end() && found->is_string()) {
    const auto& pattern = found->get_ref<const std::string&>();
    if (!patterns_.contains(pattern)) patterns_[pattern] = std::make_shared<const RE2>(pattern);
  }
  for (const Json& part : schema) compile_patterns(part);
}

void Schema::conform(Json& value, Strictness strictness) const {
  Walk(*this, strictness).visit(value, schema_);
}

Json resolved(const Json& value, const Json& root) {
  if (value.contains("$ref")) {
    const Json::json_pointer place(value.at("$ref").get<std::string>().substr(1));
    return resolved(root.at(place), root);
  }
  Json whole = value;
  if (whole.is_structured()) {
    for (Json& part : whole) part = resolved(part, root);
  }
  return whole;
}

}  // namespace sayso::api
