#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "memory/scope.h"

namespace sayso::memory {

struct ProjectSummary {
  ProjectId id;
  std::string name;
  /// Live ones, in this project alone.
  std::uint64_t claims = 0;
  std::uint64_t passages = 0;
  std::vector<std::string> remotes;
  std::vector<std::string> paths;
  std::vector<ProjectId> united_with;
  bool is_local_only = false;
};

[[nodiscard]] ProjectSummary summarise_project(Engine& engine, const ProjectId& id);
/// In order of name.
[[nodiscard]] std::vector<ProjectSummary> list_projects(Engine& engine);

/// A user's act: the folder leaves whatever project it was taken for, and starts an empty one.
ProjectId new_project(Engine& engine, const Place& place, const Caller& caller,
                      std::string_view name);

// These are a user's acts too. Each founds the place's project if it is new, and returns it.
ProjectId name_project(Engine& engine, const Place& place, const Caller& caller,
                       std::string_view name);
/// Makes one scope of the two, in which claims on one subject meet. No event is rewritten.
ProjectId unite_projects(Engine& engine, const Place& place, const Caller& caller,
                         std::string_view other);
ProjectId separate_projects(Engine& engine, const Place& place, const Caller& caller,
                            std::string_view other);
/// Lifting the mark lifts it from all that are united with the project.
ProjectId set_local_only(Engine& engine, const Place& place, const Caller& caller, bool is_marked);

void append_unite(Writer& writer, const ProjectId& project, const ProjectId& other);

}  // namespace sayso::memory
