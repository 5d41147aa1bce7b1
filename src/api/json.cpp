#include "api/json.h"

#include <fmt/core.h>
#include <yaml.h>

#include <span>

#include "base/bytes.h"

namespace sayso::api {
namespace {

constexpr int kMostDepth = 32;
/// A value takes some 50 bytes of memory, however few it takes of the text.
constexpr int kMostValues = 250'000;

void limit_shape(std::string_view text) {
  int depth = 0;
  int values = 0;
  bool is_quoted = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '"') is_quoted = !is_quoted;
    if (is_quoted) {
      if (c == '\\') ++at;
      continue;
    }
    if (c == ']' || c == '}') --depth;
    if (c == '[' || c == '{') ++depth;
    if (c == '[' || c == '{' || c == ',') ++values;
    if (depth > kMostDepth || values > kMostValues) {
      throw Error(Failure::invalid,
                  fmt::format("the JSON is nested more than {} deep, or has more than {} values",
                              kMostDepth, kMostValues),
                  "send less at once");
    }
  }
}

std::string_view text_of(const yaml_node_t& scalar) {
  return {reinterpret_cast<const char*>(scalar.data.scalar.value), scalar.data.scalar.length};
}

Json value_of(yaml_document_t& document, int index) {
  const yaml_node_t& node = *yaml_document_get_node(&document, index);
  if (node.type == YAML_SCALAR_NODE) {
    const bool is_plain = node.data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
    return is_plain && Json::accept(text_of(node)) ? Json::parse(text_of(node))
                                                   : Json(text_of(node));
  }
  if (node.type == YAML_SEQUENCE_NODE) {
    const auto& items = node.data.sequence.items;
    return array_of(std::span(items.start, items.top),
                    [&](int item) { return value_of(document, item); });
  }
  Json object = Json::object();
  const auto& pairs = node.data.mapping.pairs;
  for (const auto& [key, value] : std::span(pairs.start, pairs.top)) {
    const std::string_view name = text_of(*yaml_document_get_node(&document, key));
    if (name == "<<") {
      const Json merged = value_of(document, value);
      for (const Json& more : merged.is_array() ? merged : Json::array({merged}))
        object.update(more);
    } else {
      object[std::string(name)] = value_of(document, value);
    }
  }
  return object;
}

std::uint16_t status_of(Failure failure) {
  switch (failure) {
    case Failure::usage:
    case Failure::invalid:
      return 400;
    case Failure::denied:
      return 403;
    case Failure::not_found:
      return 404;
    case Failure::conflict:
      return 409;
    case Failure::busy:
      return 503;
    default:
      return 500;
  }
}

}  // namespace

Json parse_json(std::string_view text) {
  limit_shape(text);
  Json value = Json::parse(text, nullptr, false);
  if (!value.is_discarded()) return value;
  throw Error(Failure::invalid, "that is not valid JSON in UTF-8", "check its quotes and commas");
}

Json parse_yaml(std::string_view text) {
  yaml_parser_t parser;
  yaml_parser_initialize(&parser);
  yaml_parser_set_input_string(&parser, unsigned_data(text), text.size());
  yaml_document_t document;
  const bool is_loaded = yaml_parser_load(&parser, &document) != 0;
  const std::size_t line = parser.problem_mark.line + 1;
  yaml_parser_delete(&parser);
  if (!is_loaded) {
    throw Error(Failure::damaged, fmt::format("line {} of a built-in document is not YAML", line),
                "run ./setup again");
  }
  Json root = value_of(document, 1);
  yaml_document_delete(&document);
  return root;
}

Response reply(const Json& body, std::uint16_t status) {
  return {status, "application/json", body.dump(-1, ' ', false, Json::error_handler_t::replace)};
}

Response refusal(std::uint16_t status, std::string_view cause, std::string_view next_step) {
  Response response = reply({{"error", cause}, {"details", next_step}}, status);
  // Supermemory's older clients would try again, to no end.
  if (status == 409) response.headers.emplace_back("X-Should-Retry", "false");
  return response;
}

Response refusal(const Error& error) {
  return refusal(status_of(error.failure()), error.cause(), error.next_step());
}

Json or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

Json timestamp(const std::optional<Instant>& instant) {
  return instant ? Json(format_milliseconds(*instant)) : Json();
}

}  // namespace sayso::api
