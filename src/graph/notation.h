// Entities and relations as people and agents type them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "log/content.h"

namespace sayso::graph {

/// "NAME" or "NAME:TYPE". The type is the word after the last colon, if that colon stands alone. So
/// `std::vector` and `localhost:8080` are names, and `node:fs` is written "node:fs:". Throws
/// Failure::usage if there is no name.
[[nodiscard]] log::Mention parse_mention(std::string_view written);

/// "FROM TYPE TO", or "FROM -TYPE-> TO", in which the names may have spaces. Throws Failure::usage.
[[nodiscard]] log::Edge parse_edge(std::string_view written);

/// A line for each entity and relation that a claim gives: "Postgres:database, also PG".
[[nodiscard]] std::vector<std::string> given_by(const log::Statement& statement);

/// "FROM -TYPE-> TO".
[[nodiscard]] std::string notation_of(const log::Edge& edge);

}  // namespace sayso::graph
