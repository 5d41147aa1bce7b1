#pragma once

#include <cstddef>
#include <map>
#include <span>

#include "log/content.h"

namespace sayso::team {

/// Which removed claim each added one is an edit of, by their places. A pair has one subject, or
/// half of its words in common. This only shapes what a person is shown.
[[nodiscard]] std::map<std::size_t, std::size_t> find_edits(
    std::span<const log::Statement> added, std::span<const log::Statement> removed);

}  // namespace sayso::team
