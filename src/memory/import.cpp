#include "memory/import.h"

#include <map>

#include "memory/batches.h"
#include "memory/import_row.h"
#include "memory/remember.h"
#include "memory/restore.h"
#include "memory/upkeep.h"

namespace sayso::memory {
namespace {

ImportReport import_rows(Engine& engine, Lines& lines, const ImportRequest& request) {
  ImportReport report;
  RowParser parser(engine.settings(), request.trusted);
  std::map<std::optional<std::string>, ProjectId> projects;

  const auto project_of = [&](Writer& writer, const ImportRow& row) {
    if (const auto found = projects.find(row.project); found != projects.end())
      return found->second;
    const Place place = row.project ? Place{.name = row.project} : request.place;
    const ProjectId project = enter_project(writer, place, request.caller);
    if (row.project && !request.trusted && engine.registry().is_global(project)) {
      throw Error(Failure::denied, "a row can name the global project only in a trusted file",
                  "import it with --trusted");
    }
    return projects[row.project] = project;
  };

  write_in_batches(
      engine, lines, request, report, [&](Row row) { return parser.parse(std::move(row)); },
      [&](Writer& writer, const ImportRow& row) {
        const Outcome outcome =
            write(writer, project_of(writer, row), row.draft, row.channel).outcome;
        if (outcome == Outcome::known) {
          ++report.known;
        } else if (outcome == Outcome::purged) {
          ++report.purged;
        } else {
          ++report.added;
        }
      });
  report.ignored_fields.assign(parser.ignored_fields().begin(), parser.ignored_fields().end());
  return report;
}

}  // namespace

ImportReport import_lines(Engine& engine, const ImportRequest& request) {
  if (request.trusted) request.caller.require_user("vouch for a file with --trusted");
  Lines lines(request.input, kLineLimit);
  if (!lines.advance()) return {};
  if (lines.text().starts_with("\xFF\xFE") || lines.text().starts_with("\xFE\xFF")) {
    throw Error(Failure::invalid, "the file is in UTF-16", "save it as UTF-8");
  }
  const ImportReport report =
      starts_backup(lines) ? restore(engine, lines, request) : import_rows(engine, lines, request);
  embed_all(engine, request.progress);
  return report;
}

}  // namespace sayso::memory
