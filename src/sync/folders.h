// Which folders here a project from another machine is for. That is always this person's own word,
// in the personal lane: a teammate's could draw any repository's work into a shared project.
#pragma once

#include <optional>
#include <string>

#include "sync/sharing.h"

namespace sayso::sync {

void name_here(Writer& writer, const ProjectId& project, std::string name);
void lead_here(Writer& writer, const ProjectId& project, const belief::Hints& hints);

/// Lists a project that this machine does not have yet, under a name that is free here, so that
/// `patron` may bring it. One that it has is only listed. `name` is as another machine gave it.
void expect_project(Writer& writer, const ProjectId& project, std::string_view name,
                    const ActorId& patron, std::optional<bool> sends_passages);

/// Whether the place has the project's remote or root commit or, with nothing against it, its name.
[[nodiscard]] bool looks_like(Engine& engine, const memory::Place& place, const ProjectId& project,
                              std::string_view name);

/// A user's act: from now on, work in the place goes to the project. What the place's own project
/// has stays in view there, and stays home.
void use_project(Engine& engine, const memory::Place& place, const Caller& caller,
                 const ProjectId& project);

/// Does the same for the projects here that are twins of those from this person's other machines.
void match_twins(Engine& engine);

}  // namespace sayso::sync
