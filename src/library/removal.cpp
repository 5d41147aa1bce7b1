#include "library/removal.h"

#include <algorithm>
#include <map>
#include <set>

#include "library/listing.h"
#include "library/organization.h"
#include "library/records.h"
#include "library/spaces.h"
#include "log/crypto.h"
#include "memory/remember.h"
#include "store/queue.h"
#include "store/scrub.h"

namespace sayso::library {
namespace {

using belief::Form;
using belief::Memory;
using log::Event;
using log::Relation;
using Events = std::map<EventId, Event>;

constexpr std::size_t kEventsInABatch = 500;

/// The sayings of facts that rest on the passages, and of what was inferred from those in turn.
Events sayings_resting_on(store::Store& store, const ProjectId& project,
                          std::vector<EventId> grounds) {
  Events sayings;
  while (!grounds.empty()) {
    const EventId ground = grounds.back();
    grounds.pop_back();
    for (const EventId& id : store.citing(ground)) {
      std::optional<Event> event = store.event(id);
      if (event && event->content && event->project() == project &&
          event->content->origin.agent == kAgent && event->header.channel <= kFactChannel &&
          std::ranges::count(event->targets(Relation::rests_on), ground) > 0 &&
          sayings.emplace(id, std::move(*event)).second) {
        grounds.push_back(id);
      }
    }
  }
  return sayings;
}

/// The restatements of a first wording that are not to go, though its erasure takes them along.
std::vector<Event> bystanders_of(store::Store& store, const EventId& wording,
                                 const Events& doomed) {
  std::vector<Event> others;
  for (const EventId& id : store.linking_to(wording)) {
    std::optional<Event> event = store.event(id);
    if (event && event->content && !doomed.contains(id) &&
        std::ranges::count(event->targets(Relation::restates), wording) > 0) {
      others.push_back(std::move(*event));
    }
  }
  return others;
}

void say_again(memory::Writer& writer, const Event& saying) {
  memory::Draft draft{.statement = saying.content->statement,
                      .origin = saying.content->origin,
                      .rests_on = saying.targets(Relation::rests_on),
                      .ties = std::vector<log::Link>{},
                      .has_its_subject = true};
  draft.origin.at = saying.at();
  memory::write(writer, saying.project(), {std::move(draft), writer.engine().settings()},
                saying.header.channel);
}

/// Asks for the pass that clears erased text from indexes and free pages.
void commit_erasure(memory::Writer& writer) {
  if (writer.appended().empty()) return;
  writer.transaction().set_local(store::kScrubTicket, log::random<log::Nonce>().view());
  writer.commit();
}

template <typename Item, typename Erase>
void erase_in_batches(const Desk& desk, const std::vector<Item>& items, Erase erase) {
  for (auto item = items.begin(); item != items.end();) {
    memory::Writer writer(desk.engine);
    for (; item != items.end() && writer.appended().size() < kEventsInABatch; ++item) {
      erase(writer, *item);
    }
    commit_erasure(writer);
  }
}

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
  erase_in_batches(desk, imports, [&](memory::Writer& writer, const auto& import) {
    writer.append(erasure_of(import.first, project, import.second));
  });
  return static_cast<std::uint64_t>(
      std::ranges::count(imports, Form::claim, &std::pair<EventId, Form>::second));
}

void mark_deleted(const Desk& desk, const ProjectId& project) {
  memory::Writer writer(desk.engine);
  change_settings(writer, project, [](log::Space& settings) { settings = {.is_deleted = true}; });
  commit_erasure(writer);
}

}  // namespace

std::uint64_t erase_passages(memory::Writer& writer, const ProjectId& project,
                             const std::vector<EventId>& passages) {
  if (passages.empty()) return 0;
  store::Store& store = writer.engine().store();
  const Events doomed = sayings_resting_on(store, project, passages);
  std::vector<Event> to_say_again;
  std::uint64_t erased = 0;
  for (const auto& [id, saying] : doomed) {
    const std::optional<Memory> fact = store.memory(id);
    if (!fact || fact->force() > kFactChannel) continue;
    memory::Act tombstone = erasure_of(id, project, Form::claim);
    if (fact->superseded && fact->id == id) {
      // Or the version before would come back, beside the one after.
      for (const Memory& earlier : store.predecessors(id)) {
        tombstone.links.push_back({Relation::replaces, earlier.id});
      }
    }
    writer.append(std::move(tombstone));

    std::vector<Event> bystanders = bystanders_of(store, id, doomed);
    if (fact->is_live(writer.engine().now()) && !bystanders.empty()) {
      std::ranges::move(bystanders, std::back_inserter(to_say_again));
    } else if (fact->id == id) {
      ++erased;
    }
  }
  for (const EventId& id : passages) writer.append(erasure_of(id, project, Form::passage));
  writer.transaction().fold();
  for (const Event& saying : to_say_again) say_again(writer, saying);
  return erased;
}

Removed erase_document(memory::Writer& writer, const ProjectId& project, const DocumentId& id) {
  store::Store& store = writer.engine().store();
  const std::optional<Document> document = find_copy(store, project, id);
  if (!document) return {};
  std::vector<EventId> passages;
  for (const log::Piece& piece : document->details.pieces) passages.push_back(piece.passage);
  writer.append(erasure_of(document->record.value(), project, Form::record));
  store.queue().remove(project, id);
  const std::uint64_t facts = erase_passages(writer, project, passages);
  writer.transaction().fold();
  return {1, facts};
}

Removed delete_documents(const Desk& desk, const std::vector<Shelfmark>& copies) {
  Removed removed;
  erase_in_batches(desk, copies, [&](memory::Writer& writer, const Shelfmark& copy) {
    removed += erase_document(writer, copy.project, copy.id);
  });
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
