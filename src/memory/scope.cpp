#include "memory/scope.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/process.h"
#include "memory/hints.h"
#include "text/clean.h"
#include "text/unicode.h"

namespace sayso::memory {
namespace {

using log::EventType;

constexpr std::size_t kNameLimit = 200;
constexpr std::size_t kShortestIdPrefix = 8;

bool is_global_name(std::string_view name) { return text::comparable(name) == kGlobalName; }

std::vector<ProjectId> named(const belief::Registry& registry, std::string_view name) {
  const std::string wanted = text::comparable(name);
  std::vector<ProjectId> found;
  for (const auto& [id, project] : registry.projects()) {
    if (project.name.get().comparable == wanted) found.push_back(id);
  }
  if (!found.empty() || wanted.size() < kShortestIdPrefix) return found;
  for (const auto& [id, project] : registry.projects()) {
    if (id.hex().starts_with(wanted)) found.push_back(id);
  }
  return found;
}

std::string name_for(const belief::Registry& registry, const Checkout& checkout) {
  return unused_name(registry, checkout.root.filename().string());
}

ProjectId append_founding(Writer& writer, const log::Nonce& nonce, std::string name,
                          const Caller& caller) {
  const ProjectId project = log::project_id(writer.actor(), nonce);
  writer.append({.project = project,
                 .type = EventType::found,
                 .channel = caller.channel,
                 .operands = {.nonce = nonce},
                 .content = log::Content{.statement = {.text = std::move(name)}}});
  return project;
}

ProjectId enter_global(Writer& writer, const Caller& caller) {
  caller.require_user("write to the global project");
  const ProjectId global = belief::global_project(writer.actor());
  if (writer.engine().registry().is_global(global)) return global;
  return append_founding(writer, belief::kGlobalNonce, std::string(kGlobalName), caller);
}

ProjectId enter_checkout(Writer& writer, const Checkout& checkout, const Caller& caller) {
  const belief::Registry& registry = writer.engine().registry();
  const auto match = match_checkout(registry, checkout);
  const ProjectId project =
      match ? match->project : found_project(writer, name_for(registry, checkout), caller);
  if (!match || !match->through_parent) record_hints(writer, project, checkout);
  return project;
}

}  // namespace

ProjectId found_project(Writer& writer, std::string name, const Caller& caller) {
  return append_founding(writer, log::random<log::Nonce>(), std::move(name), caller);
}

void record_hints(Writer& writer, const ProjectId& project, const Checkout& checkout) {
  const belief::Project& known = writer.engine().registry().projects().at(project);
  for (belief::Hint& hint : new_hints(known, checkout)) {
    const bool is_personal = known.has_team() || is_about_this_machine(hint);
    writer.append({.project = project,
                   .lane = is_personal ? log::Lane::personal : log::Lane::claims,
                   .type = hint.type,
                   .channel = log::Channel::automatic,
                   .content = log::Content{.statement = {.text = std::move(hint.value)}}});
  }
}

Place Place::at(Path folder) { return {environment("SAYSO_PROJECT"), std::move(folder)}; }

bool Place::is_global() const { return name && is_global_name(*name); }

Scope scope_of(Engine& engine, const Place& place) {
  const belief::Registry& registry = engine.registry();
  Scope scope;
  if (place.name) {
    scope.project = find_project(engine, *place.name);
    scope.name = text::one_line(*place.name);
  } else {
    const Checkout checkout = find_checkout(place.folder);
    if (const auto match = match_checkout(registry, checkout)) scope.project = match->project;
    if (!scope.project) scope.name = name_for(registry, checkout);
  }

  if (scope.project && !place.is_global()) {
    scope.name = registry.name(*scope.project);
    scope.own = registry.scope(*scope.project);
  }
  scope.visible = scope.own;
  if (const auto actor = engine.actor()) {
    const std::vector<ProjectId> global = registry.scope(belief::global_project(*actor));
    scope.visible.insert(scope.visible.end(), global.begin(), global.end());
  }
  return scope;
}

Scope all_projects(Engine& engine) {
  Scope scope{.name = "all projects"};
  for (const auto& [id, project] : engine.registry().projects()) scope.visible.push_back(id);
  return scope;
}

std::optional<ProjectId> find_project(Engine& engine, std::string_view name) {
  if (is_global_name(name)) {
    const auto actor = engine.actor();
    return actor ? std::optional(belief::global_project(*actor)) : std::nullopt;
  }
  const belief::Registry& registry = engine.registry();
  const std::vector<ProjectId> found = named(registry, name);
  if (found.empty()) return std::nullopt;
  if (!std::ranges::includes(registry.scope(found.front()), found)) {
    throw Error(Failure::invalid, fmt::format("{} projects are named \"{}\"", found.size(), name),
                "give an id from `sayso project list`");
  }
  return found.front();
}

ProjectId require_project(Engine& engine, std::string_view name) {
  if (const auto project = find_project(engine, name)) return *project;
  throw Error(Failure::not_found, fmt::format("no project is named \"{}\"", text::one_line(name)),
              "run `sayso project list`");
}

ProjectId enter_project(Writer& writer, const Place& place, const Caller& caller) {
  if (!place.name) return enter_checkout(writer, find_checkout(place.folder), caller);
  std::string name = clean_project_name(*place.name);
  const auto project = find_project(writer.engine(), name);
  // The global project can be reached by its id too.
  if (is_global_name(name) || (project && writer.engine().registry().is_global(*project))) {
    return enter_global(writer, caller);
  }
  return project ? *project : found_project(writer, std::move(name), caller);
}

std::string unused_name(const belief::Registry& registry, std::string_view wanted) {
  std::string stem = text::one_line(text::clean(text::prefix(wanted, kNameLimit / 2)).text);
  if (stem.empty()) stem = "project";
  std::string name = stem;
  for (int number = 2; is_global_name(name) || !named(registry, name).empty(); ++number) {
    name = fmt::format("{}-{}", stem, number);
  }
  return name;
}

std::string clean_project_name(std::string_view name) {
  std::string cleaned = text::one_line(text::clean(name).text);
  if (cleaned.empty() || cleaned.size() > kNameLimit) {
    throw Error(Failure::invalid, "a project's name is empty or too long",
                fmt::format("give one of 1 to {} bytes", kNameLimit));
  }
  return cleaned;
}

}  // namespace sayso::memory
