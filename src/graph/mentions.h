// The entities that one claim names.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "log/content.h"

namespace sayso::graph {

/// How a claim names an entity. A later value says more about it.
enum class Basis : std::uint8_t { relation, subject, identifier, file, declared };

struct Named {
  log::Mention mention;
  std::string key;
  Basis basis{};
};

/// Those that were given with it; then, unless they are among those, its files, the first 20 paths
/// and identifiers in its text, its subject and the ends of its relations.
[[nodiscard]] std::vector<Named> entities_of(const log::Statement& statement);

}  // namespace sayso::graph
