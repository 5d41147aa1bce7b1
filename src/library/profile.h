#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "library/catalogue.h"

// What is known of whoever a namespace stands for, fit to go into every prompt.

namespace sayso::library {

struct Line {
  EventId id;
  std::string text;
};

using Lines = std::vector<Line>;

struct Profile {
  /// Supermemory's static and dynamic.
  Lines lasting;
  Lines recent;
  std::vector<std::pair<std::string, Lines>> buckets;
};

/// `buckets` names those that are wanted, and nothing means all.
[[nodiscard]] Profile profile_of(Catalogue& catalogue, const std::string& space,
                                 const Narrowing& narrowing,
                                 const std::optional<std::vector<std::string>>& buckets);

/// With each fact on a line of its own, so that none can pass for a heading.
[[nodiscard]] std::string as_markdown(const Profile& profile);

/// The categories and subjects that the latest facts most often have, and that are no buckets yet.
[[nodiscard]] std::vector<log::Bucket> suggest_buckets(const Desk& desk);

}  // namespace sayso::library
