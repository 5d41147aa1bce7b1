#include "library/removal.h"

#include <algorithm>
#include <map>
#include <set>

#include "library/grounds.h"
#include "library/listing.h"
#include "library/organization.h"
#include "library/records.h"
#include "library/spaces.h"
#include "memory/erase.h"
#include "store/queue.h"

namespace sayso::library {
namespace {

using belief::Form;
using belief::Memory;

bool is_imported(const Memory& memory) {
  return !memory.pinned && std::ranges::all_of(memory.attestations, [](const auto& attestation) {
    return attestation.channel <= kFactChannel && attestation.origin.worktree.empty();
  });
}

std::uint64_t erase_imports(const Desk& desk, const ProjectId& project) {
  std::vector<std::pair<EventId, Form>> imports;
  desk.store().each_memory({.projects = {project}, .test = is_imported}, store::Order::newest,
                           [&](const Memory& memory) {
                             imports.emplace_back(memory.id, memory.form);
                             return true;
                           });
  for (auto import = imports.begin(); import != imports.end();) {
    memory::Writer writer(desk.engine);
    for (; import != imports.end() && writer.appended().size() < kEventsInABatch; ++import) {
      writer.append(erasure_of(import->first, project, import->second));
    }
    writer.commit();
  }
  return static_cast<std::uint64_t>(
      std::ranges::count(imports, Form::claim, &std::pair<EventId, Form>::second));
}

void mark_deleted(const Desk& desk, const ProjectId& project) {
  memory::Writer writer(desk.engine);
  change_settings(writer, project, [](log::Space& settings) { settings = {.is_deleted = true}; });
  memory::order_scrub(writer);
  writer.commit();
}

}  // namespace

Removed erase_documents(memory::Writer& writer, const std::vector<Document>& copies) {
  std::map<ProjectId, std::vector<EventId>> passages;
  for (const Document& copy : copies) {
    writer.append(erasure_of(copy.record.value(), copy.project, Form::record));
    writer.engine().store().queue().remove(copy.project, copy.id);
    for (const log::Piece& piece : copy.details.pieces)
      passages[copy.project].push_back(piece.passage);
  }
  if (!copies.empty()) memory::order_scrub(writer);
  Removed removed{copies.size()};
  // All at once, so that a fact which many of them gave is folded once.
  for (const auto& [project, ids] : passages) removed.facts += erase_passages(writer, project, ids);
  return removed;
}

Removed delete_documents(const Desk& desk, const std::vector<Shelfmark>& copies) {
  const std::set<Shelfmark> marks(copies.begin(), copies.end());
  Removed removed;
  for (auto mark = marks.begin(); mark != marks.end();) {
    memory::Writer writer(desk.engine);
    std::vector<Document> batch;
    for (std::size_t events = 0; mark != marks.end() && events < kEventsInABatch; ++mark) {
      std::optional<Document> document = find_copy(desk.store(), mark->project, mark->id);
      if (!document) continue;
      events += 1 + document->details.pieces.size();
      batch.push_back(std::move(*document));
    }
    removed += erase_documents(writer, batch);
    writer.commit();
  }
  return removed;
}

Removed delete_space(const Desk& desk, const ProjectId& project) {
  Removed removed = delete_documents(desk, find_documents(desk, {project}, {}));
  removed.facts += erase_imports(desk, project);
  mark_deleted(desk, project);
  return removed;
}

Removed delete_everything(const Desk& desk) {
  Removed removed;
  for (const ProjectId& project : list_spaces(desk)) {
    const store::Selection records{.projects = {project}, .form = Form::record};
    // A project that no application has used is none of the server's business.
    if (desk.store().count_memories(records) == 0) continue;
    removed += delete_documents(desk, find_documents(desk, {project}, {}));
    mark_deleted(desk, project);
  }
  change_organization(desk, [](Organization& organization) { organization = {}; });
  return removed;
}

}  // namespace sayso::library
