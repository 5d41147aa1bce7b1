#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/time.h"

// What the holder of an API key may do.

namespace sayso::access {

/// Each may do all that those before it may. The numbers are stored.
enum class Role : std::uint8_t { viewer = 10, editor = 20, admin = 30, owner = 40 };

[[nodiscard]] std::string_view name_of(Role role);
/// In any letter case. Throws Failure::invalid, naming the roles.
[[nodiscard]] Role parse_role(std::string_view written);

struct Rate {
  std::uint32_t requests = 0;
  std::uint32_t window_ms = 60'000;
};

struct Key {
  /// It is no secret, and no clue to one.
  std::string id;
  std::string name;
  Role role = Role::viewer;
  /// With none, it reaches every namespace.
  std::vector<std::string> spaces;
  Instant created;
  std::optional<Instant> expires;
  std::optional<Instant> revoked;
  std::optional<Rate> rate;

  [[nodiscard]] bool is_valid(Instant now) const { return !revoked && (!expires || now < expires); }
  [[nodiscard]] bool is_scoped() const { return !spaces.empty(); }
  [[nodiscard]] bool reaches(std::string_view space) const;
  /// Whether it has a higher role than the other, and reaches all that the other does.
  [[nodiscard]] bool is_above(const Key& other) const;

  // Each throws Failure::denied, in words that do not depend on what the store holds.
  void require(Role least) const;
  void require_reach(std::string_view space) const;
  void require_unscoped() const;
};

/// For whoever holds SAYSO_TOKEN, or the store's own files.
[[nodiscard]] Key owners_key();

/// Throws Failure::invalid unless a namespace may have this name.
void check_space_name(std::string_view name);

}  // namespace sayso::access
