#include "sync/folders.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "memory/hints.h"
#include "memory/local_only.h"
#include "memory/project_acts.h"
#include "text/unicode.h"

namespace sayso::sync {
namespace {

using belief::Project;
using log::EventType;

void append_personal(Writer& writer, const ProjectId& project, EventType type, std::string text) {
  writer.append({.project = project,
                 .lane = log::Lane::personal,
                 .type = type,
                 .channel = log::Channel::user,
                 .content = log::Content{.statement = {.text = std::move(text)}}});
}

/// The twin gives up its folders, and its name if the project would have had that.
void succeed_twin(Writer& writer, const ProjectId& project, const Project& twin) {
  const belief::Registry& registry = writer.engine().registry();
  memory::refuse_if_local_only(writer.engine(), twin.id, "give its folders to a shared project");
  // In the twin's own lane, which stays on this machine.
  memory::append_unite(writer, twin.id, project);
  lead_here(writer, project, twin.leads());
  const std::string& name = twin.name.get().written;
  if (!registry.name(project).starts_with(name)) return;
  name_here(writer, twin.id, memory::unused_name(registry, name + "-local"));
  name_here(writer, project, name);
}

bool has_hint_of(const Project& project, EventType type) {
  return std::ranges::count(std::views::keys(project.hints), type, &belief::Hint::type) > 0;
}

}  // namespace

void name_here(Writer& writer, const ProjectId& project, std::string name) {
  append_personal(writer, project, EventType::rename, std::move(name));
}

void lead_here(Writer& writer, const ProjectId& project, const belief::Hints& hints) {
  for (const belief::Hint& hint : std::views::keys(hints)) {
    append_personal(writer, project, hint.type, hint.value);
  }
}

void expect_project(Writer& writer, const ProjectId& project, std::string_view name,
                    const ActorId& patron, std::optional<bool> sends_passages) {
  Engine& engine = writer.engine();
  list_project(writer, project, sends_passages);
  const auto known = engine.registry().projects().find(project);
  if (known == engine.registry().projects().end()) {
    name_here(writer, project, memory::unused_name(engine.registry(), name));
  } else if (known->second.founder) {
    if (engine.registry().role(project, patron) || is_mine(engine, patron)) return;
    throw Error(Failure::denied, "this machine has that project, and the other is no member of it",
                "ask an admin of the project to admit them first");
  }
  Listing listing = kListings.find(engine.store(), project).value();
  listing.patron = patron;
  kListings.put(writer.transaction(), project, listing);
}

bool looks_like(Engine& engine, const memory::Place& place, const ProjectId& project,
                std::string_view name) {
  if (place.name) return text::comparable(*place.name) == text::comparable(name);
  const memory::Checkout checkout = memory::find_checkout(place.folder);
  const Project& known = engine.registry().projects().at(project);
  if (checkout.remote && known.hints.contains({EventType::hint_remote, *checkout.remote})) {
    return true;
  }
  const std::vector<std::string> roots = memory::root_commits(checkout);
  if (!roots.empty() && has_hint_of(known, EventType::hint_root)) {
    return std::ranges::any_of(roots, [&](const std::string& root) {
      return known.hints.contains({EventType::hint_root, root});
    });
  }
  return !memory::is_common_ground(checkout.root) &&
         text::comparable(checkout.root.filename().string()) == text::comparable(name);
}

void use_project(Engine& engine, const memory::Place& place, const Caller& caller,
                 const ProjectId& project) {
  caller.require_user("choose a folder's project");
  Writer writer(engine);
  require_shareable(engine, project);
  const auto twin = memory::scope_of(engine, place).project;
  if (twin && twin != project) {
    if (shared_projects(engine).contains(*twin) || engine.registry().is_global(*twin)) {
      throw Error(
          Failure::conflict,
          fmt::format("this folder's project, {}, is shared itself", engine.registry().name(*twin)),
          "run `sayso unshare` first");
    }
    succeed_twin(writer, project, Project(engine.registry().projects().at(*twin)));
  }
  if (!place.name) memory::record_hints(writer, project, memory::find_checkout(place.folder));
  writer.commit();
}

void match_twins(Engine& engine) {
  const std::map<ProjectId, Listing> listings = kListings.all(engine.store());
  for (auto [id, listing] : listings) {
    const auto& projects = engine.registry().projects();
    if (!listing.seeks_twin || !projects.contains(id) || !projects.at(id).founder) continue;
    Writer writer(engine);
    Project arrival = projects.at(id);
    arrival.hints = arrival.leads();
    const auto twin = std::ranges::find_if(projects, [&](const auto& entry) {
      return !listings.contains(entry.first) && !engine.registry().is_global(entry.first) &&
             !memory::is_local_only(engine, entry.first) &&
             memory::are_twins(entry.second, arrival);
    });
    if (twin != projects.end()) succeed_twin(writer, id, Project(twin->second));
    listing.seeks_twin = false;
    kListings.put(writer.transaction(), id, listing);
    writer.commit();
  }
}

}  // namespace sayso::sync
