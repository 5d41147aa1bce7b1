#pragma once

#include <string>
#include <vector>

#include "api/filters.h"
#include "api/inputs.h"
#include "library/catalogue.h"

// What the requests of v3 and v4 have in common. Private to this layer.

namespace sayso::api {

/// From "containerTag" and "containerTags".
[[nodiscard]] inline std::vector<std::string> tags_in(const Json& body) {
  std::vector<std::string> tags = texts_in(body, "containerTags");
  const std::optional<std::string> tag = given(body, "containerTag");
  if (tag && std::ranges::count(tags, *tag) == 0) tags.insert(tags.begin(), *tag);
  return tags;
}

[[nodiscard]] inline library::Narrowing narrowing_in(const Json& body) {
  return {.filter = read_legacy_filter(body.value("filters", Json())),
          .path = given(body, "filepath").value_or(""),
          .document = given(body, "docId").value_or("")};
}

[[nodiscard]] inline std::string organization_id(const library::Desk& desk) {
  return desk.engine.actor().value_or(ActorId{}).hex();
}

}  // namespace sayso::api
