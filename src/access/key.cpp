#include "access/key.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/error.h"
#include "text/ascii.h"
#include "text/clean.h"

namespace sayso::access {
namespace {

constexpr std::size_t kLongestSpaceName = 128;

}  // namespace

std::string_view name_of(Role role) {
  if (role >= Role::owner) return "owner";
  if (role >= Role::admin) return "admin";
  return role >= Role::editor ? "editor" : "viewer";
}

Role parse_role(std::string_view written) {
  for (const Role role : {Role::viewer, Role::editor, Role::admin, Role::owner}) {
    if (text::ascii::lowered(written) == name_of(role)) return role;
  }
  throw Error(Failure::invalid, "there is no such role", "use viewer, editor, admin or owner");
}

bool Key::reaches(std::string_view space) const {
  return !is_scoped() || std::ranges::find(spaces, space) != spaces.end();
}

bool Key::is_above(const Key& other) const {
  const auto is_reached = [&](const std::string& space) { return reaches(space); };
  return role > other.role && (other.is_scoped() || !is_scoped()) &&
         std::ranges::all_of(other.spaces, is_reached);
}

void Key::require(Role least) const {
  if (role >= least) return;
  throw Error(Failure::denied, fmt::format("this key has the role {}", name_of(role)),
              fmt::format("use one with the role {}", name_of(least)));
}

void Key::require_reach(std::string_view space) const {
  if (reaches(space)) return;
  throw Error(Failure::denied, "this key does not reach that namespace",
              "name one of its own, which GET /namespaces lists");
}

void Key::require_unscoped() const {
  if (!is_scoped()) return;
  throw Error(Failure::denied, "this key is limited to some namespaces", "use one that is not");
}

Key owners_key() { return {.id = "token", .name = "owner", .role = Role::owner}; }

void check_space_name(std::string_view name) {
  const auto is_allowed = [](char c) {
    return text::ascii::is_alnum(c) || text::ascii::is_one_of(c, "_:.-");
  };
  if (name.empty() || name.size() > kLongestSpaceName || !std::ranges::all_of(name, is_allowed)) {
    throw Error(Failure::invalid, "that is no name for a namespace",
                fmt::format("use 1 to {} letters, digits and _ : . -", kLongestSpaceName));
  }
  if (text::ascii::lowered(name) == "global") {
    throw Error(Failure::invalid, "\"global\" is the user's own project, which is never served",
                "choose another name");
  }
  // It would be stored masked, and so could not be told from others.
  if (text::clean(name).text != name) {
    throw Error(Failure::invalid, "the namespace's name looks like a secret", "choose another");
  }
}

}  // namespace sayso::access
