#pragma once

#include <string>
#include <vector>

#include "library/documents.h"

// Documents change namespaces with their facts, which lose their versions and relations.

namespace sayso::library {

/// Leaves the document in just these of the namespaces that the key reaches.
void retag(const Desk& desk, const DocumentId& id, const std::vector<std::string>& spaces);

struct Merge {
  std::vector<std::string> sources;
  std::string target;
  /// The sources have no documents left.
  bool is_complete = false;
};

/// Moves a few documents at a time, so a merge that is cut short loses nothing and can be asked
/// for again. Returns its id.
[[nodiscard]] std::string merge_spaces(const Desk& desk, const Merge& merge);

/// The id only spells the names out, and the namespaces themselves show how far it has come.
[[nodiscard]] Merge find_merge(const Desk& desk, std::string_view id);

}  // namespace sayso::library
