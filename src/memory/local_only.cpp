#include "memory/local_only.h"

#include <fmt/format.h>

#include <algorithm>

namespace sayso::memory {
namespace {

std::string mark_of(const ProjectId& project) { return "local-only " + project.hex(); }

}  // namespace

bool is_local_only(Engine& engine, const ProjectId& project) {
  return std::ranges::any_of(engine.registry().scope(project), [&](const ProjectId& each) {
    return engine.store().local(mark_of(each)).has_value();
  });
}

void refuse_if_local_only(Engine& engine, const ProjectId& project, std::string_view act) {
  if (!is_local_only(engine, project)) return;
  throw Error(
      Failure::denied,
      fmt::format("{} is local-only, so it cannot {}", engine.registry().name(project), act),
      "a user can lift that with `sayso project local-only --off`");
}

void mark_local_only(Writer& writer, const ProjectId& project, bool is_marked) {
  if (is_marked) {
    writer.transaction().set_local(mark_of(project), "");
    return;
  }
  for (const ProjectId& each : writer.engine().registry().scope(project)) {
    writer.transaction().remove_local(mark_of(each));
  }
}

}  // namespace sayso::memory
