#include "memory/remember.h"

#include <algorithm>

#include "memory/acts.h"
#include "memory/admission.h"
#include "memory/categories.h"
#include "memory/entries.h"
#include "memory/meaning.h"
#include "memory/overheard.h"
#include "memory/privacy.h"
#include "memory/upkeep.h"
#include "memory/verdicts.h"
#include "text/unicode.h"

namespace sayso::memory {
namespace {

using belief::Memory;
using log::Channel;
using log::Relation;

/// The claim that has these words already. If it was revised and kept them, its latest version.
std::optional<EventId> find_wording(Writer& writer, const ProjectId& project,
                                    const log::Statement& statement) {
  store::Store& store = writer.engine().store();
  std::optional<EventId> wording = writer.transaction().find_claim(project, statement);
  while (wording) {
    const std::optional<Memory> memory = store.memory(*wording);
    if (!memory || !memory->superseded) break;
    const std::optional<log::Event> next = store.event(memory->superseded->by);
    if (!next || !next->content ||
        std::ranges::count(next->targets(Relation::revises), memory->id) == 0 ||
        text::comparable(next->content->statement.text) != text::comparable(statement.text)) {
      break;
    }
    wording = next->id;
  }
  return wording;
}

std::vector<recall::Entry> doubted_by(Writer& writer, const EventId& claim) {
  std::vector<recall::Entry> doubted;
  for (const log::Event& event : writer.appended()) {
    for (const EventId& id : event.targets(Relation::concerns)) {
      if (id != claim) doubted.push_back(require_entry(writer.engine(), id));
    }
  }
  return doubted;
}

}  // namespace

bool was_purged(Writer& writer, const ProjectId& project, std::string_view text) {
  return std::ranges::any_of(writer.engine().registry().scope(project), [&](const ProjectId& each) {
    return writer.transaction().was_erased(each, text);
  });
}

void require_unpurged(const Written& written) {
  if (written.outcome != Outcome::purged) return;
  throw Error(Failure::denied, "the user has purged these words from this project",
              "leave them out; only the user can add them again");
}

void attribute(Draft& draft, const Place& place, const Caller& caller) {
  draft.origin.agent = caller.agent;
  draft.origin.session = caller.session;
  draft.said_in = place.folder;
  if (!place.name) draft.origin.branch = find_checkout(place.folder).branch();
}

Act saying(const ProjectId& project, const Draft& draft, Channel channel) {
  Act act{.project = project,
          .lane = is_personal(draft) ? log::Lane::personal : lane_of(draft.form),
          .type = lane_of(draft.form) == log::Lane::passages ? log::EventType::passage
                                                             : log::EventType::claim,
          .channel = channel,
          .content = log::Content{.statement = draft.statement, .origin = draft.origin}};
  for (const EventId& id : draft.rests_on) act.links.push_back({Relation::rests_on, id});
  if (const auto& motion = draft.statement.motion) {
    for (const EventId& id : motion->claims) act.links.push_back({Relation::concerns, id});
  }
  return act;
}

Written write(Writer& writer, const ProjectId& project, const CleanDraft& draft, Channel channel) {
  store::Transaction& transaction = writer.transaction();
  const auto& source_key = draft->origin.source_key;
  if (source_key) {
    if (const auto id = transaction.find_source(project, *source_key)) return {Outcome::known, *id};
  }
  const bool is_passage = lane_of(draft->form) == log::Lane::passages;
  const bool is_revision =
      draft->ties && std::ranges::count(*draft->ties, Relation::revises, &log::Link::relation) > 0;
  const auto wording =
      is_passage || is_revision ? std::nullopt : find_wording(writer, project, draft->statement);
  const bool said_anew = channel == Channel::user && !source_key;
  const auto is_purged = [&](const std::string& text) {
    return !text.empty() && was_purged(writer, project, text);
  };
  if (!said_anew &&
      ((!wording && is_purged(draft->statement.text)) || is_purged(draft->statement.body))) {
    return {Outcome::purged};
  }

  const Written written =
      is_passage ? Written{Outcome::saved, writer.append(saying(project, *draft, channel))}
                 : admit(writer, project, draft, channel, wording);
  if (draft->pinned) {
    writer.append(act_about(written.id, project, draft->form, log::EventType::pin, Channel::user));
  }
  return written;
}

Remembered remember(Engine& engine, const Place& place, const Caller& caller, Draft draft) {
  if (draft.pinned) caller.require_user("pin a memory");
  attribute(draft, place, caller);
  if (!caller.is_user()) cite_commit(engine, scope_of(engine, place), draft);
  check_category(engine.settings(), draft.statement.category);
  CleanDraft clean(std::move(draft), engine.settings());
  embed(engine, place, clean);

  Writer writer(engine);
  const std::size_t projects_before = engine.registry().projects().size();
  const ProjectId project = enter_project(writer, place, caller);
  const Written written = write(writer, project, clean, caller.channel);
  require_unpurged(written);
  std::vector<Memory> replaced = verdict::fold_replacements(writer, written.id);
  if (caller.is_user()) verdict::inherit_pin(writer, written.id, replaced);

  Remembered remembered{
      .entry = require_entry(engine, written.id),
      .restated = written.outcome != Outcome::saved,
      .reworded = std::ranges::any_of(
          writer.appended(),
          [](const log::Event& event) { return !event.targets(Relation::rewords).empty(); }),
      .founded = engine.registry().projects().size() > projects_before,
      .replaced = describe(engine, std::move(replaced)),
      .doubted = doubted_by(writer, written.id),
      .removals = clean.removals()};
  const Memory& memory = remembered.entry.memory;
  if (const auto obstacle = memory.superseded ? memory.superseded->by : memory.challenges) {
    remembered.overruled_by = find_entry(engine, *obstacle);
  }
  writer.commit();
  catch_up(engine);
  return remembered;
}

}  // namespace sayso::memory
