// A claim as one item of a Markdown list, without its bullet:
//
//     runner: vitest *(folder: packages/web; tag: ci; until: 2027-01-01)*
//
// Its kind is that of the heading above it. A line has no way to say who said it, or in which
// project.
#pragma once

#include <string>
#include <string_view>

#include "log/content.h"

namespace sayso::team {

/// The text, subject, folder, files, tags and validity. Nothing in them can end the line or pass
/// for another part of it.
[[nodiscard]] std::string write_claim_line(const log::Statement& statement);

/// Details that are not all of the known kinds are part of the text. Throws Failure::invalid for a
/// date that cannot be read.
[[nodiscard]] log::Statement read_claim_line(std::string_view line);

}  // namespace sayso::team
