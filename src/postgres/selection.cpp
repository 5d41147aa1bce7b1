#include "postgres/selection.h"

#include <algorithm>
#include <set>

#include "store/filing.h"

namespace sayso::postgres {

using belief::Form;

Bounds::Bounds(const store::Selection& selection) {
  if (selection.form == Form::claim) {
    least_kind = 1;
  } else if (selection.form) {
    least_kind = most_kind = store::kind_column({.form = *selection.form});
  }
  if (selection.kind) {
    least_kind = std::max(least_kind, static_cast<int>(*selection.kind));
    most_kind = std::min(most_kind, static_cast<int>(*selection.kind));
  }
  if (selection.live_at) {
    live_by = *selection.live_at;
    least_end = std::min(live_by, Instant::max() - Instant::duration{1}) + Instant::duration{1};
  }
  most_end = selection.retired_by.value_or(most_end);
}

std::string with_condition(std::string_view sql) {
  return std::string(sql).replace(sql.find("{}"), 2, R"sql(
    memories.project = ANY ($1) AND kind BETWEEN $2 AND $3
    AND live_from <= $4 AND live_until BETWEEN $5 AND $6 AND (held OR NOT $7))sql");
}

std::vector<Shelf> shelves_of(const store::Selection& selection) {
  std::set<Shelf> shelves;
  for (const Form form : {Form::claim, Form::passage}) {
    if (selection.form.value_or(form) != form) continue;
    for (const ProjectId& project : selection.projects) shelves.insert({project, form});
  }
  return {shelves.begin(), shelves.end()};
}

}  // namespace sayso::postgres
