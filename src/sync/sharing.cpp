#include "sync/sharing.h"

#include "memory/local_only.h"

namespace sayso::sync {
namespace {

bool is_global(Engine& engine, const ProjectId& project) {
  const auto me = engine.actor();
  return engine.registry().is_global(project) || (me && project == belief::global_project(*me));
}

}  // namespace

std::map<ProjectId, Listing> shared_projects(Engine& engine) {
  std::map<ProjectId, Listing> listings = kListings.all(engine.store());
  std::erase_if(listings, [&](const auto& entry) {
    return !entry.second.is_shared || memory::is_local_only(engine, entry.first) ||
           is_global(engine, entry.first);
  });
  return listings;
}

void require_shareable(Engine& engine, const ProjectId& project) {
  memory::refuse_if_local_only(engine, project, "be shared");
  if (is_global(engine, project)) {
    throw Error(Failure::invalid, "the global project goes only to your own machines",
                "enrol one with `sayso invite --as-me`");
  }
}

void list_project(Writer& writer, const ProjectId& project, std::optional<bool> sends_passages) {
  require_shareable(writer.engine(), project);
  Listing listing = kListings.find(writer.engine().store(), project).value_or(Listing{});
  listing.is_shared = true;
  listing.sends_passages = sends_passages.value_or(listing.sends_passages);
  kListings.put(writer.transaction(), project, listing);
}

bool follow_own_machine(Engine& engine, const std::vector<ProjectId>& projects) {
  std::optional<Writer> writer;
  for (const ProjectId& project : projects) {
    if (kListings.find(engine.store(), project) || is_global(engine, project)) continue;
    if (!writer) writer.emplace(engine);
    kListings.put(writer->transaction(), project, {.seeks_twin = true});
  }
  if (writer) writer->commit();
  return writer.has_value();
}

ProjectId share(Engine& engine, const memory::Place& place, const Caller& caller,
                std::optional<bool> sends_passages) {
  caller.require_user("share a project");
  Writer writer(engine);
  const ProjectId project = memory::enter_project(writer, place, caller);
  list_project(writer, project, sends_passages);
  writer.commit();
  return project;
}

void unshare(Engine& engine, const ProjectId& project, const Caller& caller) {
  caller.require_user("stop sharing a project");
  Writer writer(engine);
  kListings.put(writer.transaction(), project, {.is_shared = false});
  writer.commit();
}

}  // namespace sayso::sync
