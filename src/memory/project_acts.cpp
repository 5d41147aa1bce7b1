#include "memory/project_acts.h"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "memory/local_only.h"
#include "memory/upkeep.h"

namespace sayso::memory {
namespace {

using log::EventType;

/// Personal, so that sharing one of the projects says nothing of the other.
Act pairing(EventType type, const ProjectId& project, const ProjectId& other) {
  return {.project = project,
          .lane = log::Lane::personal,
          .type = type,
          .channel = log::Channel::user,
          .operands = {.other_project = other}};
}

Error name_taken(const std::string& name) {
  return {Failure::invalid, fmt::format("another project is named \"{}\"", name),
          "choose another name, or join the two with `sayso project unite`"};
}

void refuse_global(Engine& engine, const ProjectId& project) {
  if (engine.registry().is_global(project) || project == find_project(engine, kGlobalName)) {
    throw Error(Failure::invalid, "the global project cannot be renamed, united or separated",
                "choose another project");
  }
}

ProjectId enter_ordinary_project(Writer& writer, const Place& place, const Caller& caller) {
  const ProjectId project = enter_project(writer, place, caller);
  refuse_global(writer.engine(), project);
  return project;
}

}  // namespace

ProjectSummary summarise_project(Engine& engine, const ProjectId& id) {
  const belief::Registry& registry = engine.registry();
  const auto count = [&](belief::Form form) {
    return engine.store().count_memories({.projects = {id}, .live_at = engine.now(), .form = form});
  };
  ProjectSummary summary{.id = id,
                         .name = registry.name(id),
                         .claims = count(belief::Form::claim),
                         .passages = count(belief::Form::passage),
                         .united_with = registry.partners(id),
                         .is_local_only = is_local_only(engine, id)};
  for (const auto& [hint, given] : registry.projects().at(id).hints) {
    if (hint.type == EventType::hint_remote) summary.remotes.push_back(hint.value);
    if (hint.type == EventType::hint_path) summary.paths.push_back(hint.value);
  }
  return summary;
}

std::vector<ProjectSummary> list_projects(Engine& engine) {
  const auto snapshot = engine.store().snapshot();
  std::vector<ProjectSummary> summaries;
  for (const auto& [id, project] : engine.registry().projects()) {
    summaries.push_back(summarise_project(engine, id));
  }
  std::ranges::sort(summaries, {},
                    [](const ProjectSummary& each) { return std::tie(each.name, each.id); });
  return summaries;
}

ProjectId new_project(Engine& engine, const Place& place, const Caller& caller,
                      std::string_view name) {
  caller.require_user("give a folder a new project");
  const std::string cleaned = clean_project_name(name);
  Writer writer(engine);
  if (find_project(engine, cleaned)) throw name_taken(cleaned);
  const ProjectId project = enter_ordinary_project(writer, {.name = cleaned}, caller);
  record_hints(writer, project, find_checkout(place.folder));
  writer.commit();
  return project;
}

ProjectId name_project(Engine& engine, const Place& place, const Caller& caller,
                       std::string_view name) {
  caller.require_user("name a project");
  std::string cleaned = clean_project_name(name);
  Writer writer(engine);
  const ProjectId project = enter_ordinary_project(writer, place, caller);
  if (const auto holder = find_project(engine, cleaned); holder && *holder != project) {
    throw name_taken(cleaned);
  }
  const belief::Project& known = engine.registry().projects().at(project);
  writer.append({.project = project,
                 .lane = known.has_personal_name ? log::Lane::personal : log::Lane::claims,
                 .type = EventType::rename,
                 .channel = caller.channel,
                 .content = log::Content{.statement = {.text = std::move(cleaned)}}});
  writer.commit();
  return project;
}

ProjectId unite_projects(Engine& engine, const Place& place, const Caller& caller,
                         std::string_view other) {
  caller.require_user("unite projects");
  Writer writer(engine);
  const ProjectId partner = require_project(engine, other);
  refuse_global(engine, partner);
  const ProjectId project = enter_ordinary_project(writer, place, caller);
  if (partner == project) {
    throw Error(Failure::invalid, "a project cannot be united with itself", "name another project");
  }
  append_unite(writer, project, partner);
  writer.commit();
  return project;
}

ProjectId separate_projects(Engine& engine, const Place& place, const Caller& caller,
                            std::string_view other) {
  caller.require_user("separate projects");
  Writer writer(engine);
  const ProjectId leaving = require_project(engine, other);
  const ProjectId project = enter_ordinary_project(writer, place, caller);
  const belief::Registry& registry = engine.registry();
  if (leaving == project || !std::ranges::binary_search(registry.scope(project), leaving)) {
    throw Error(Failure::invalid,
                fmt::format("\"{}\" is not united with this project", registry.name(leaving)),
                "run `sayso project list`");
  }
  // It may be tied to this project through a third, so it leaves all of its partners.
  for (const ProjectId& partner : registry.partners(leaving)) {
    writer.append(pairing(EventType::separate, leaving, partner));
  }
  writer.commit();
  return project;
}

ProjectId set_local_only(Engine& engine, const Place& place, const Caller& caller, bool is_marked) {
  caller.require_user("make a project local-only, or lift that");
  Writer writer(engine);
  const ProjectId project = enter_project(writer, place, caller);
  mark_local_only(writer, project, is_marked);
  writer.commit();
  if (!is_marked) catch_up(engine);
  return project;
}

void append_unite(Writer& writer, const ProjectId& project, const ProjectId& other) {
  writer.append(pairing(EventType::unite, project, other));
}

}  // namespace sayso::memory
