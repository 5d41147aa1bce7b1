// A project that is local-only gives its text to no other machine, by any road.
#pragma once

#include <string_view>

#include "memory/writer.h"

namespace sayso::memory {

/// Whether it, or one that it is united with, is marked so on this machine.
[[nodiscard]] bool is_local_only(Engine& engine, const ProjectId& project);
/// Throws Failure::denied, "<name> is local-only, so it cannot <act>", if it is.
void refuse_if_local_only(Engine& engine, const ProjectId& project, std::string_view act);

void mark_local_only(Writer& writer, const ProjectId& project, bool is_marked);

}  // namespace sayso::memory
