#include "store/sqlite_selection.h"

#include <fmt/format.h>

namespace sayso::store {
namespace {

using belief::Form;

const char* of_form(const std::optional<Form>& form) {
  if (!form) return "memories.kind >= 0";
  if (form == Form::claim) return "memories.kind > 0";
  if (form == Form::record) return "memories.kind = -2";
  return form == Form::passage ? "memories.kind = 0" : "memories.kind = -1";
}

}  // namespace

std::string in_projects(const std::vector<ProjectId>& projects) {
  std::string list;
  for (const ProjectId& project : projects) {
    list += fmt::format("{}x'{}'", list.empty() ? "" : ",", project.hex());
  }
  return "memories.project IN (" + list + ")";
}

std::string where(const Selection& selection) {
  std::string condition =
      selection.projects.size() == 1 ? "memories.project = ?" : in_projects(selection.projects);
  if (selection.form || !selection.kind) condition.append(" AND ").append(of_form(selection.form));
  if (selection.kind) {
    condition += fmt::format(" AND memories.kind = {}", static_cast<int>(*selection.kind));
  }
  if (selection.live_at) condition += " AND memories.live_from <= ? AND ? < memories.live_until";
  if (selection.retired_by) condition += " AND memories.live_until <= ?";
  if (selection.held_only) {
    // The index has the first column, which spares reading the rows of live memories.
    condition += fmt::format(" AND memories.live_until = {} AND memories.challenge",
                             unix_ms(Instant::min()));
  }
  return condition;
}

sqlite::Query selecting(sqlite::Query query, const Selection& selection) {
  if (selection.projects.size() == 1) query.bind(selection.projects.front());
  if (selection.live_at) {
    query.bind(*selection.live_at);
    query.bind(*selection.live_at);
  }
  if (selection.retired_by) query.bind(*selection.retired_by);
  return query;
}

}  // namespace sayso::store
