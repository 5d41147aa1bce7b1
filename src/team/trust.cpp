#include "team/trust.h"

#include <fmt/format.h>

#include <set>

#include "memory/acts.h"
#include "memory/entries.h"
#include "memory/local_only.h"
#include "memory/meaning.h"
#include "memory/remember.h"
#include "memory/upkeep.h"
#include "team/changes.h"
#include "team/file.h"

namespace sayso::team {
namespace {

using log::Channel;
using log::Statement;
using memory::Engine;
using memory::Writer;

std::vector<Change> changes_between(const std::vector<Statement>& removed,
                                    const std::vector<Statement>& added,
                                    const memory::Settings& settings) {
  const auto shown = [&](const Statement& claim) {
    return Shown{claim.kind.value_or(log::Kind::note), item_for(claim, settings)};
  };
  const std::map<std::size_t, std::size_t> edits = find_edits(added, removed);
  std::vector<Change> changes;
  changes.reserve(added.size() + removed.size());
  for (const Statement& claim : added) changes.push_back({.after = shown(claim)});
  std::set<std::size_t> edited;
  for (const auto& [after, before] : edits) {
    changes[after].before = shown(removed[before]);
    edited.insert(before);
  }
  for (std::size_t at = 0; at < removed.size(); ++at) {
    if (!edited.contains(at)) changes.push_back({.before = shown(removed[at])});
  }
  return changes;
}

/// Only the line's own attestation goes, so the claim stays if anyone else has said it.
void retire(Writer& writer, const ProjectId& project, Ledger& ledger, const LineKey& key) {
  const Note note = ledger.find(key).value();
  if (note.standing == Standing::trusted) {
    writer.append(memory::act_about(note.saying, project, belief::Form::claim,
                                    log::EventType::retract, Channel::user));
  }
  ledger.put(key, Standing::dropped, note.saying);
}

/// Gives the attestation, unless the words have just been purged.
std::optional<EventId> bring(Writer& writer, const ProjectId& project, const Line& line) {
  const std::size_t next = writer.appended().size();
  const memory::Written written = memory::write(writer, project, line.draft, Channel::import);
  if (written.outcome == memory::Outcome::purged) return std::nullopt;
  return writer.appended().at(next).id;
}

}  // namespace

Review review_file(Engine& engine, const memory::Place& place) {
  // It is abandoned, and with it a project that was new.
  Writer writer(engine);
  const ProjectId project = enter_team_project(writer, place, {});
  const Ledger ledger(writer, project);
  Review review{.sheet = {file_for(place.folder), engine.settings()}, .notes = ledger.notes()};

  std::set<LineKey> present;
  std::vector<Statement> added;
  for (std::size_t at = 0; at < review.sheet.lines.size(); ++at) {
    const Line& line = review.sheet.lines[at];
    if (!present.insert(line.key).second) continue;
    if (ledger.find(line.key)) {
      ++review.unchanged;
    } else if (is_purged(writer, project, line)) {
      ++review.purged;
    } else {
      review.arriving.push_back(at);
      added.push_back(line.draft->statement);
    }
  }
  std::vector<Statement> removed;
  for (const auto& [key, note] : ledger.notes()) {
    if (!note.is_in_file() || present.contains(key)) continue;
    review.leaving.push_back(key);
    removed.push_back(engine.store().event(note.saying).value().content.value().statement);
  }
  if (!review.sheet.bytes && removed.empty()) {
    throw Error(Failure::not_found, "there is no " + review.sheet.file.string(),
                "`sayso export --team` writes one");
  }
  review.changes = changes_between(removed, added, engine.settings());
  return review;
}

std::vector<recall::Entry> trust(Engine& engine, const memory::Place& place,
                                 const memory::Caller& caller, Review& review) {
  caller.require_user("trust the team file");
  std::vector<Line>& lines = review.sheet.lines;
  std::vector<memory::CleanDraft*> drafts;
  drafts.reserve(review.arriving.size());
  for (const std::size_t at : review.arriving) drafts.push_back(&lines[at].draft);
  if (!drafts.empty() && !memory::is_withheld(engine, place)) {
    memory::embed_unwithheld(engine, drafts, memory::full_effort());
  }

  Writer writer(engine);
  const ProjectId project = enter_team_project(writer, place, caller);
  Ledger ledger(writer, project);
  if (ledger.notes() != review.notes) {
    throw Error(Failure::conflict,
                fmt::format("{} was exported, trusted or purged meanwhile", kFileName),
                "run `sayso trust` again");
  }
  for (const LineKey& key : review.leaving) retire(writer, project, ledger, key);
  // Or an edited line could be taken for a rewording of what it was.
  writer.transaction().fold();
  std::vector<EventId> brought;
  for (const std::size_t at : review.arriving) {
    if (const auto saying = bring(writer, project, lines[at])) {
      ledger.put(lines[at].key, Standing::trusted, brought.emplace_back(*saying));
    }
  }
  ledger.settle(review.sheet.file, review.sheet.bytes);
  writer.commit();
  memory::catch_up(engine);

  std::vector<recall::Entry> not_in_force;
  for (const EventId& id : brought) {
    auto claim = engine.store().memory(id);
    if (claim && !claim->is_live(engine.now())) {
      not_in_force.push_back(memory::describe(engine, std::move(*claim)));
    }
  }
  return not_in_force;
}

bool awaits_review(Engine& engine, const memory::Scope& scope, const Path& file) {
  if (!scope.project) return true;
  if (memory::is_local_only(engine, *scope.project)) return false;
  try {
    return !is_settled(engine, *scope.project, read_team_file(file).value_or(""));
  } catch (const Error&) {
    return true;  // `sayso trust` names the cause.
  }
}

}  // namespace sayso::team
