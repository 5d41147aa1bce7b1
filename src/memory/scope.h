// From a name or a folder to a project, and to the projects that an operation there may touch.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "memory/caller.h"
#include "memory/checkout.h"
#include "memory/writer.h"

namespace sayso::memory {

inline constexpr std::string_view kGlobalName = "global";

/// Where an operation happens: in the project of this name, or else in this folder's.
struct Place {
  std::optional<std::string> name;
  Path folder;

  /// SAYSO_PROJECT names the project, if it is set.
  [[nodiscard]] static Place at(Path folder);
  [[nodiscard]] bool is_global() const;
};

struct Scope {
  /// Nothing until something is saved there.
  std::optional<ProjectId> project;
  std::string name;
  /// The project and those united with it. Their claims shadow global ones.
  std::vector<ProjectId> own;
  /// Those and the user's global project.
  std::vector<ProjectId> visible;
};

[[nodiscard]] Scope scope_of(Engine& engine, const Place& place);
[[nodiscard]] Scope all_projects(Engine& engine);

/// By name, in any letter case, or by the start of its id. Throws if that could mean two scopes.
[[nodiscard]] std::optional<ProjectId> find_project(Engine& engine, std::string_view name);
/// The same, but throws Failure::not_found in place of returning nothing.
[[nodiscard]] ProjectId require_project(Engine& engine, std::string_view name);

/// The project to write in, founded if it is new. Records any new way to find it again.
[[nodiscard]] ProjectId enter_project(Writer& writer, const Place& place, const Caller& caller);

/// A new project, whatever others have this name.
[[nodiscard]] ProjectId found_project(Writer& writer, std::string name, const Caller& caller);

/// Records the ways to find the project from this checkout that it does not have yet.
void record_hints(Writer& writer, const ProjectId& project, const Checkout& checkout);

/// That name, cleaned, with a number after it if another project has it.
[[nodiscard]] std::string unused_name(const belief::Registry& registry, std::string_view wanted);

/// The name as it would be stored. Throws if it is empty or too long.
[[nodiscard]] std::string clean_project_name(std::string_view name);

}  // namespace sayso::memory
