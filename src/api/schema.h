#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "api/json.h"

// The part of JSON Schema that the API's description uses, so that what is served as the contract
// is also what is enforced. Private to this layer.

namespace re2 {
class RE2;
}

namespace sayso::api {

/// A value that does not fit, and where it is.
class Misfit : public Error {
 public:
  Misfit(const std::string& problem, std::vector<Json> path);

  /// In the shape that Supermemory gives it.
  [[nodiscard]] Response response() const;

 private:
  std::shared_ptr<const std::vector<Json>> path_;
};

enum class Strictness : std::uint8_t {
  exact,
  /// A text may spell a number, a truth value, a list or an object, as in a query or a form.
  loose,
};

/// Any number of threads may share one.
class Schema {
 public:
  /// Of an object with no members that matter.
  Schema();
  /// References are to places in `root`.
  Schema(const Json& schema, const Json& root);

  /// Throws Misfit, or else leaves the value with its defaults filled in. A member that is null
  /// counts as absent, unless its schema names that type.
  void conform(Json& value, Strictness strictness) const;

 private:
  class Walk;

  void compile_patterns(const Json& schema);

  Json schema_;
  std::map<std::string, std::shared_ptr<const re2::RE2>> patterns_;
};

/// With every {"$ref": "#/..."} replaced by what it refers to.
[[nodiscard]] Json resolved(const Json& value, const Json& root);

}  // namespace sayso::api
