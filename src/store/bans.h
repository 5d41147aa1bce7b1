// Keeping purged words from coming back, without keeping the words.
#pragma once

#include "store/tables.h"

namespace sayso::store {

/// Keeps a fingerprint of its words, and asks for a scrub.
void ban(LocalState& local, const log::Event& event);
[[nodiscard]] bool is_banned(LocalState& local, const ProjectId& project, std::string_view text);

}  // namespace sayso::store
