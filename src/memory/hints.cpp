#include "memory/hints.h"

#include <algorithm>
#include <ranges>
#include <string>

#include "base/platform.h"

namespace sayso::memory {
namespace {

using belief::Hint;
using belief::Project;
using belief::Registry;
using log::EventType;

template <typename Test>
std::optional<ProjectId> first_where(const Registry& registry, Test test) {
  for (const auto& [id, project] : registry.projects()) {
    if (test(project)) return id;
  }
  return std::nullopt;
}

std::optional<ProjectId> with_hint(const Registry& registry, EventType type,
                                   const std::optional<std::string>& value) {
  if (!value) return std::nullopt;
  const Hint hint{type, *value};
  std::optional<std::pair<log::Clock, ProjectId>> latest;
  for (const auto& [id, project] : registry.projects()) {
    const auto given = project.leads().find(hint);
    if (given != project.leads().end())
      latest = std::max(latest, std::optional(std::pair(given->second, id)));
  }
  return latest ? std::optional(latest->second) : std::nullopt;
}

bool has_any(const Project& project, EventType type) {
  return std::ranges::any_of(std::views::keys(project.leads()),
                             [&](const Hint& hint) { return hint.type == type; });
}

bool has_root(const Project& project) { return has_any(project, EventType::hint_root); }

bool is_still_in_place(const Project& project) {
  return std::ranges::any_of(std::views::keys(project.leads()), [](const Hint& hint) {
    std::error_code ignored;
    return hint.type == EventType::hint_path && std::filesystem::exists(hint.value, ignored);
  });
}

/// The hints that need nothing to back them up: the very same folder, or the same remote.
std::optional<ProjectId> by_strong_hint(const Registry& registry, const Checkout& checkout) {
  const auto same_folder =
      with_hint(registry, EventType::hint_folder, file_identity(checkout.root));
  return same_folder ? same_folder : with_hint(registry, EventType::hint_remote, checkout.remote);
}

/// A path can be used again for other work, and any fork or copy of a template has the same root
/// commit, so each counts only with the other or when nothing speaks against it.
std::optional<ProjectId> by_weak_hints(const Registry& registry, const Checkout& checkout) {
  std::optional<std::vector<std::string>> roots;
  const auto shares_root = [&](const Project& project) {
    if (!roots) roots = root_commits(checkout);
    return std::ranges::any_of(*roots, [&](const std::string& root) {
      return project.leads().contains({EventType::hint_root, root});
    });
  };

  const Hint path{EventType::hint_path, checkout.root};
  const auto same_path = first_where(registry, [&](const Project& project) {
    if (!project.leads().contains(path)) return false;
    const bool has_another_remote = checkout.remote && has_any(project, EventType::hint_remote);
    return has_root(project) ? shares_root(project) : !has_another_remote;
  });
  if (same_path || checkout.remote) return same_path;
  return first_where(registry, [&](const Project& project) {
    return has_root(project) && !is_still_in_place(project) && shares_root(project);
  });
}

std::optional<ProjectId> by_own_hints(const Registry& registry, const Checkout& checkout) {
  const auto project = by_strong_hint(registry, checkout);
  return project ? project : by_weak_hints(registry, checkout);
}

}  // namespace

std::optional<Match> match_checkout(const Registry& registry, const Checkout& checkout) {
  if (const auto project = by_own_hints(registry, checkout)) return Match{*project};

  if (checkout.remote && checkout.remote->starts_with('/')) {
    const Checkout original = find_checkout(*checkout.remote);
    const auto project = by_own_hints(registry, original);
    if (project && original.root == *checkout.remote) return Match{*project};
  }
  if (checkout.is_git) return std::nullopt;
  for (Path parent = checkout.root.parent_path(); !is_common_ground(parent);
       parent = parent.parent_path()) {
    if (const auto project = by_own_hints(registry, {.top = parent, .root = parent})) {
      return Match{.project = *project, .through_parent = true};
    }
  }
  return std::nullopt;
}

std::vector<Hint> new_hints(const Project& project, const Checkout& checkout) {
  std::vector<Hint> hints{{EventType::hint_path, checkout.root}};
  if (const auto identity = file_identity(checkout.root)) {
    hints.push_back({EventType::hint_folder, *identity});
  }
  if (checkout.remote) hints.push_back({EventType::hint_remote, *checkout.remote});
  // Walking a long history to its roots is slow, so it is tried only when something else is new.
  std::erase_if(hints, [&](const Hint& hint) { return project.leads().contains(hint); });
  if (!has_root(project) && (!hints.empty() || !checkout.remote)) {
    for (std::string& root : root_commits(checkout)) {
      hints.push_back({EventType::hint_root, std::move(root)});
    }
  }
  return hints;
}

bool are_twins(const Project& here, const Project& other) {
  if (here.hints.empty() || other.hints.empty())
    return here.name.get().comparable == other.name.get().comparable;
  return std::ranges::any_of(std::views::keys(here.hints), [&](const Hint& hint) {
    return hint.type != EventType::hint_root && other.hints.contains(hint);
  });
}

bool is_about_this_machine(const Hint& hint) {
  return hint.type == EventType::hint_folder || hint.value.starts_with('/');
}

}  // namespace sayso::memory
