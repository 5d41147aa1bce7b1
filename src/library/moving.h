#pragma once

#include <string>
#include <vector>

#include "library/documents.h"

// Documents change namespaces with their live facts, and leave their history behind to be erased.

namespace sayso::library {

/// Leaves the document in just these of the namespaces that the key reaches.
void retag(const Desk& desk, const DocumentId& id, const std::vector<std::string>& spaces);

/// Moves every document, one at a time, and then deletes the source's settings. Throws
/// Failure::invalid if the two are one.
void merge_space(const Desk& desk, const ProjectId& source, const std::string& target);

}  // namespace sayso::library
