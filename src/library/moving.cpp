#include "library/moving.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/error.h"
#include "library/facts.h"
#include "library/listing.h"
#include "library/removal.h"
#include "library/shelving.h"
#include "library/spaces.h"
#include "memory/lineage.h"
#include "memory/remember.h"

namespace sayso::library {
namespace {

using belief::Memory;

/// As it was said, so that it meets the target's own facts in the order of time.
void copy_saying(memory::Writer& writer, const ProjectId& target, const Memory& fact,
                 const Document& document, const EventId& passage) {
  memory::Draft draft = restatement_of(fact);
  draft.origin.ref = document.id.hex();
  draft.rests_on = {passage};
  memory::write(writer, target, {std::move(draft), writer.engine().settings()},
                std::min(fact.lead().channel, kFactChannel));
}

void copy_document(memory::Writer& writer, const Document& original, const ProjectId& target,
                   std::uint32_t place) {
  store::Store& store = writer.engine().store();
  Document copy = original;
  copy.project = target;
  copy.record.reset();
  copy.details.copy = place;
  copy.details.pieces.clear();

  const auto unfinished = store.queue().find(original.project, original.id);
  const Instant now = writer.engine().now();
  for (const auto& [passage, position] : all_chunks_of(store, original)) {
    if (!passage.is_live(now)) continue;
    const memory::Written written = memory::write(
        writer, target, {restatement_of(passage), writer.engine().settings()}, kTextChannel);
    if (written.outcome == memory::Outcome::purged) continue;
    copy.details.pieces.push_back({written.id, original.details.pieces.at(position).lead});
    for (const Memory& fact : memory::dependants_of(store, passage.id)) {
      if (fact.form == belief::Form::claim && fact.is_live(now)) {
        copy_saying(writer, target, fact, copy, written.id);
      }
    }
  }
  shelve(writer, copy);

  store::Job job = next_job(writer, copy, store::Stage::embedding);
  if (unfinished) job.read_through = {};
  if (unfinished && copy.details.is_unread) job.stage = store::Stage::queued;
  if (unfinished || !copy.details.is_unread) {
    store.queue().put(job, unfinished ? store.queue().upload(*unfinished) : "");
  }
}

void move_all(const Desk& desk, const ProjectId& source, const std::string& target) {
  const std::vector<Shelfmark> documents = find_documents(desk, {source}, {});
  // All are copied before any is erased, since an erasure may bring back a fact's earlier version.
  for (const Shelfmark& mark : documents) {
    memory::Writer writer(desk.engine);
    const ProjectId project = enter_space(writer, desk.key, target);
    const std::optional<Document> document = find_copy(desk.store(), source, mark.id);
    if (document && !find_copy(desk.store(), project, mark.id)) {
      copy_document(writer, *document, project, document->details.copy);
    }
    writer.commit();
  }
  change_space(desk, target, [&](log::Space& settings) {
    if (settings == log::Space{}) settings = settings_of(desk.store(), source);
  });
  delete_documents(desk, documents);

  memory::Writer writer(desk.engine);
  if (find_documents(desk, {source}, {}).empty()) {
    change_settings(writer, source, [](log::Space& settings) { settings = {.is_deleted = true}; });
  }
  writer.commit();
}

}  // namespace

void retag(const Desk& desk, const DocumentId& id, const std::vector<std::string>& spaces) {
  memory::Writer writer(desk.engine);
  const std::vector<Document> copies = require_copies(desk, id.hex());
  std::vector<ProjectId> projects;
  for (const std::string& space : spaces) {
    const ProjectId project = enter_space(writer, desk.key, space);
    if (!find_copy(desk.store(), project, id)) {
      copy_document(writer, copies.front(), project, static_cast<std::uint32_t>(projects.size()));
    }
    projects.push_back(project);
  }
  for (const Document& copy : copies) {
    if (std::ranges::count(projects, copy.project) == 0) erase_document(writer, copy.project, id);
  }
  writer.commit();
}

std::string merge_spaces(const Desk& desk, const Merge& merge) {
  desk.key.require_reach(merge.target);
  if (merge.sources.empty() || std::ranges::count(merge.sources, merge.target) > 0) {
    throw Error(Failure::invalid, "a namespace cannot be merged into itself", "name another");
  }
  std::vector<ProjectId> sources;
  for (const std::string& source : merge.sources) sources.push_back(require_space(desk, source));
  for (const ProjectId& source : sources) move_all(desk, source, merge.target);
  return to_base64url(fmt::format("{},{}", fmt::join(merge.sources, ","), merge.target));
}

Merge find_merge(const Desk& desk, std::string_view id) {
  Merge merge{memory::split_list(from_base64url(id).value_or(""))};
  if (merge.sources.size() < 2 || find_projects(desk, merge.sources).size() !=
                                      std::set(merge.sources.begin(), merge.sources.end()).size()) {
    throw Error(Failure::not_found, "there is no such merge", "check its id");
  }
  merge.target = merge.sources.back();
  merge.sources.pop_back();
  merge.is_complete = find_documents(desk, find_projects(desk, merge.sources), {}).empty();
  return merge;
}

}  // namespace sayso::library
