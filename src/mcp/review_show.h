// Chains, review items and proposals, as a model reads them. Each text is bounded.
#pragma once

#include <string>

#include "memory/proposals.h"
#include "memory/review.h"
#include "memory/why.h"

namespace sayso::mcp {

[[nodiscard]] std::string show(const memory::Chain& chain);
/// With the previews that it has.
[[nodiscard]] std::string show(const memory::ReviewItem& item);
[[nodiscard]] std::string show(const memory::Proposal& proposal);

}  // namespace sayso::mcp
