#include "memory/remember.h"

#include <algorithm>

#include "memory/acts.h"
#include "memory/categories.h"
#include "memory/entries.h"
#include "memory/lineage.h"
#include "memory/meaning.h"
#include "memory/proposals.h"
#include "memory/relate.h"
#include "memory/screen.h"
#include "memory/staleness.h"
#include "memory/upkeep.h"

namespace sayso::memory {
namespace {

using belief::Form;
using belief::Memory;
using log::Channel;
using log::Ground;
using log::Relation;

bool was_purged(Writer& writer, const ProjectId& project, std::string_view text) {
  return std::ranges::any_of(writer.engine().registry().scope(project), [&](const ProjectId& each) {
    return writer.transaction().was_erased(each, text);
  });
}

void append_pin(Writer& writer, const ProjectId& project, Form form, const EventId& id) {
  writer.append(act_about(id, project, form, log::EventType::pin, Channel::user));
}

/// One claim or proposal on its way into the log, with the judgements that are made of it.
class Admission {
 public:
  Admission(Writer& writer, const ProjectId& project, const CleanDraft& draft, Channel channel,
            const std::optional<EventId>& wording)
      : writer_(writer),
        store_(writer.engine().store()),
        project_(project),
        draft_(draft),
        channel_(channel),
        act_(saying(project, *draft, channel)),
        known_(wording ? store_.memory(*wording) : std::nullopt),
        memory_(known_ ? known_->id : wording) {
    if (wording) act_.links.push_back({Relation::restates, *wording});
  }

  Written admit() {
    const std::vector<Ground> grounds =
        channel_ < Channel::user ? find_grounds() : std::vector<Ground>{};
    std::vector<Kin> kin;
    if (draft_->form == Form::claim) {
      kin = relate(writer_, project_, draft_);
      std::erase_if(kin, [&](const Kin& one) { return one.id == memory_; });
      for (Kin& one : kin) link(one, /*is_held=*/!grounds.empty());
      if (known_ && channel_ > known_->lead().rank()) {
        for (const log::Link& link : oppositions_of(store_, *known_)) add(link);
      }
      if (channel_ == Channel::agent && !draft_->said_in.empty()) claim_users_word();
      act_.content->origin.sightings = sight(writer_, project_, *draft_, earlier_sightings());
    }

    const EventId event = writer_.append(std::move(act_), draft_.vectors());
    const Written written{memory_ ? Outcome::restated : Outcome::saved, memory_.value_or(event)};
    if (grounds.empty()) {
      for (const Kin& one : kin) ask_about(one, written.id);
    } else {
      Act hold = act_about(event, project_, draft_->form, log::EventType::hold, Channel::automatic);
      hold.operands.grounds = grounds;
      writer_.append(std::move(hold));
    }
    return written;
  }

 private:
  std::vector<Ground> find_grounds() {
    std::vector<Ground> grounds = screen(writer_, project_, draft_, channel_);
    // What was held is not let in by being said again, unless all that was wrong was its timing.
    if (known_ && known_->held && grounds.empty()) {
      grounds = known_->held->grounds;
      std::erase(grounds, Ground::burst);
    }
    if (known_ && !known_->held) std::erase(grounds, Ground::burst);
    return grounds;
  }

  std::vector<log::Sighting> earlier_sightings() {
    const auto memory = memory_ ? store_.memory(*memory_) : std::nullopt;
    return memory ? memory->lead().origin.sightings : std::vector<log::Sighting>{};
  }

  void add(const log::Link& link) {
    if (std::ranges::count(act_.links, link) == 0) act_.links.push_back(link);
  }

  void link(Kin& kin, bool is_held) {
    // It can be one memory only, and a held rewording must be there for a user to see.
    if (kin.tie == Tie::rewords && (memory_ || is_held)) kin.tie = Tie::may_reword;
    if (kin.tie == Tie::rewords) memory_ = store_.memory(kin.id).value_or(Memory{.id = kin.id}).id;
    if (kin.tie == Tie::rewords) add({Relation::rewords, *memory_});
    if (kin.tie == Tie::replaces) add({Relation::replaces, kin.id});
    if (kin.tie == Tie::contradicts) add({Relation::contradicts, kin.id});
    if (kin.tie == Tie::extends) add({Relation::extends, kin.id});
  }

  /// An agent may replace a user's value with one that the user has just named.
  void claim_users_word() {
    std::vector<EventId> rivals;
    for (const log::Link& link : act_.links) {
      if (log::is_opposition(link.relation)) rivals.push_back(link.target);
    }
    if (const std::string& subject = draft_->statement.subject_key; !subject.empty()) {
      for (const ProjectId& project : store_.registry().scope(project_)) {
        for (const EventId& id : store_.on_subject(project, subject)) rivals.push_back(id);
      }
    }
    for (const EventId& id : rivals) {
      const auto rival = store_.memory(id);
      if (rival && rival->id != memory_ && !rival->pinned && rival->defence() > channel_ &&
          rival->is_live(writer_.engine().now()) &&
          user_has_named(writer_.engine(), draft_, *rival)) {
        add({Relation::overrules, rival->id});
      }
    }
  }

  void ask_about(const Kin& kin, const EventId& claim) {
    if ((kin.tie != Tie::may_reword && kin.tie != Tie::may_replace) || kin.id == claim) return;
    suggest(writer_, project_,
            {.action = kin.tie == Tie::may_reword ? log::Action::reword : log::Action::replace,
             .claims = {kin.id, claim}});
  }

  Writer& writer_;
  store::Store& store_;
  const ProjectId& project_;
  const CleanDraft& draft_;
  Channel channel_;
  Act act_;
  /// The memory with these very words, unless that is yet to be folded.
  std::optional<Memory> known_;
  /// The memory that it attests, unless it is a new one.
  std::optional<EventId> memory_;
};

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
          .lane = lane_of(draft.form),
          .type = draft.form == Form::passage ? log::EventType::passage : log::EventType::claim,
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
  const bool is_passage = draft->form == Form::passage;
  const auto wording =
      is_passage ? std::nullopt : transaction.find_claim(project, draft->statement);
  const bool said_anew = channel == Channel::user && !source_key;
  if (!said_anew && !wording && was_purged(writer, project, draft->statement.text))
    return {Outcome::purged};

  const Written written =
      is_passage ? Written{Outcome::saved, writer.append(saying(project, *draft, channel))}
                 : Admission(writer, project, draft, channel, wording).admit();
  if (draft->pinned) append_pin(writer, project, draft->form, written.id);
  return written;
}

Remembered remember(Engine& engine, const Place& place, const Caller& caller, Draft draft) {
  if (draft.pinned) caller.require_user("pin a memory");
  attribute(draft, place, caller);
  check_category(engine.settings(), draft.statement.category);
  CleanDraft clean(std::move(draft), engine.settings());
  embed(engine, clean);

  Writer writer(engine);
  const std::size_t projects_before = engine.registry().projects().size();
  const ProjectId project = enter_project(writer, place, caller);
  const Written written = write(writer, project, clean, caller.channel);
  require_unpurged(written);
  writer.transaction().fold();
  // The new value of a pinned claim matters as much as the old one did.
  if (caller.is_user() && written.outcome == Outcome::saved &&
      std::ranges::any_of(engine.store().predecessors(written.id), &Memory::pinned)) {
    append_pin(writer, project, clean->form, written.id);
    writer.transaction().fold();
  }

  Remembered remembered{
      .entry = require_entry(engine, written.id),
      .restated = written.outcome != Outcome::saved,
      .reworded = std::ranges::any_of(
          writer.appended(),
          [](const log::Event& event) { return !event.targets(Relation::rewords).empty(); }),
      .founded = engine.registry().projects().size() > projects_before,
      .replaced = describe(engine, engine.store().predecessors(written.id)),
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
