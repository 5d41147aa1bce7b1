#include "memory/admission.h"

#include <algorithm>
#include <set>

#include "memory/acts.h"
#include "memory/lineage.h"
#include "memory/proposals.h"
#include "memory/relate.h"
#include "memory/screen.h"
#include "memory/staleness.h"
#include "memory/verdicts.h"

namespace sayso::memory {
namespace {

using belief::Memory;
using log::Channel;
using log::Ground;
using log::Relation;

template <typename Given>
bool is_news(const Given& given, const Given& known) {
  return !given.empty() && given != known;
}

/// Whether anything would be lost if it counted only as the same words again.
bool adds_detail(const log::Statement& draft, const log::Statement& known) {
  return is_news(draft.body, known.body) || is_news(draft.files, known.files) ||
         is_news(draft.entities, known.entities) || is_news(draft.edges, known.edges);
}

class Admission {
 public:
  Admission(Writer& writer, const ProjectId& project, const CleanDraft& draft, Channel channel)
      : writer_(writer),
        store_(writer.engine().store()),
        project_(project),
        draft_(draft),
        channel_(channel),
        act_(saying(project, *draft, channel)) {}

  Written run(const std::optional<EventId>& wording) {
    if (channel_ < Channel::user) grounds_ = screen(writer_, project_, draft_, channel_);
    if (wording) restate(*wording);
    std::vector<Kin> kin;
    if (draft_->ties) {
      for (const log::Link& tie : *draft_->ties) {
        if (tie.target != memory_) add(tie);
      }
    } else if (draft_->form == belief::Form::claim) {
      kin = relate(writer_, project_, draft_);
      std::erase_if(kin, [&](const Kin& one) {
        return one.id == memory_ || (stands_apart_ && one.tie == Tie::rewords);
      });
      for (Kin& one : kin) link(one);
      meet_rivals();
      act_.content->origin.sightings =
          sight(writer_, project_, *draft_,
                known_ ? known_->lead().origin.sightings : std::vector<log::Sighting>{});
    }

    const EventId event = writer_.append(act_, draft_.vectors());
    const Written written{memory_ ? Outcome::restated : Outcome::saved, memory_.value_or(event)};
    if (grounds_.empty()) {
      for (const Kin& one : kin) ask_about(one, written.id);
    } else {
      Act hold = act_about(event, project_, draft_->form, log::EventType::hold, Channel::automatic);
      hold.operands.grounds = grounds_;
      writer_.append(std::move(hold));
    }
    if (known_ && known_->forgotten && channel_ == Channel::user && !draft_->origin.source_key)
      overturn_undoing();
    return written;
  }

 private:
  void restate(const EventId& wording) {
    const std::optional<Memory> known = store_.memory(wording);
    if (known && known->held && grounds_.empty() && channel_ < Channel::user) {
      // What was held is not let in by being said again, unless all that was wrong was its timing.
      grounds_ = known->held->grounds;
      std::erase(grounds_, Ground::burst);
    }
    // As one more attestation of a claim that stands, it would be held where no user could see it.
    if (known && !known->held && !grounds_.empty() &&
        adds_detail(draft_->statement, known->statement))
      return;
    stands_apart_ = known && goes_back_on_users_word(*known);
    if (!stands_apart_) join({Relation::restates, wording});
  }

  /// Repeating the user's own superseded claim would move nothing, so it must be a claim of its
  /// own.
  [[nodiscard]] bool goes_back_on_users_word(const Memory& known) const {
    if (channel_ != Channel::agent || known.force() <= channel_ || !known.superseded ||
        known.forgotten)
      return false;
    const std::optional<Memory> successor = store_.memory(known.superseded->by);
    return successor && successor->is_live(writer_.engine().now()) && !successor->pinned &&
           user_has_named(writer_.engine(), draft_, *successor);
  }

  void join(const log::Link& link) {
    add(link);
    known_ = store_.memory(link.target);
    memory_ = known_ ? known_->id : link.target;
    if (!known_ || channel_ <= known_->lead().rank()) return;
    for (const log::Link& opposition : oppositions_of(store_, *known_)) add(opposition);
  }

  void add(const log::Link& link) {
    if (std::ranges::count(act_.links, link) == 0) act_.links.push_back(link);
  }

  void link(Kin& kin) {
    if (kin.tie == Tie::rewords) {
      const std::optional<Memory> other = store_.memory(kin.id);
      // It can be one memory only, and a lower rank could add no detail to that.
      if (memory_ || !grounds_.empty()) {
        kin.tie = Tie::may_reword;
      } else if (other && channel_ < other->force() &&
                 adds_detail(draft_->statement, other->statement)) {
        kin.tie = Tie::extends;
      } else {
        join({Relation::rewords, other ? other->id : kin.id});
      }
    }
    if (kin.tie == Tie::replaces) add({Relation::replaces, kin.id});
    if (kin.tie == Tie::contradicts) add({Relation::contradicts, kin.id});
    if (kin.tie == Tie::extends) add({Relation::extends, kin.id});
  }

  /// The live claims that it is linked against or shares its subject with.
  [[nodiscard]] std::vector<Memory> rivals() const {
    std::set<EventId> ids;
    for (const log::Link& link : act_.links) {
      if (log::is_opposition(link.relation)) ids.insert(link.target);
    }
    if (const std::string& subject = draft_->statement.subject_key; !subject.empty()) {
      for (const ProjectId& project : store_.registry().scope(project_)) {
        for (const EventId& id : store_.on_subject(project, subject)) ids.insert(id);
      }
    }
    std::vector<Memory> rivals;
    for (const EventId& id : ids) {
      auto rival = store_.memory(id);
      if (rival && rival->id != memory_ && rival->is_live(writer_.engine().now()) &&
          std::ranges::count(rivals, rival->id, &Memory::id) == 0) {
        rivals.push_back(std::move(*rival));
      }
    }
    return rivals;
  }

  /// By its rank, or on the user's word. Overruling only some would leave it no claim that stands.
  [[nodiscard]] bool would_prevail(const std::vector<Memory>& rivals) const {
    const bool is_forgotten = known_ && known_->forgotten;
    return std::ranges::all_of(rivals, [&](const Memory& rival) {
      return rival.defence() <= channel_ ||
             (!rival.pinned && !is_forgotten && user_has_named(writer_.engine(), draft_, rival));
    });
  }

  void meet_rivals() {
    if (draft_->said_in.empty() || channel_ < Channel::agent) return;
    const std::vector<Memory> rivals = this->rivals();
    if (!would_prevail(rivals)) return;
    for (const Memory& rival : rivals) {
      if (rival.defence() > channel_) add({Relation::overrules, rival.id});
      // A pin lends an agent's claim the user's rank, and must not set it against the user.
      if (channel_ == Channel::user && rival.pinned && rival.lead().rank() < Channel::user) {
        add({Relation::replaces, rival.id});
      }
      const std::string& subject = draft_->statement.subject_key;
      if (!subject.empty() && subject == rival.statement.subject_key) continue;
      // With their opponent gone, its challenges would come into force unseen.
      for (const EventId& id : challengers_of(store_, rival)) {
        if (id != memory_) add({Relation::contradicts, id});
      }
    }
  }

  /// `undo` had parted it from what it replaced, and now the user means it after all.
  void overturn_undoing() {
    for (const Memory& rival : rivals()) {
      if (were_unlinked(store_, known_->id, rival.id)) {
        verdict::set_against(writer_, *known_, {rival.id});
      }
    }
  }

  void ask_about(const Kin& kin, const EventId& claim) {
    const bool is_unsure = kin.tie == Tie::may_reword || kin.tie == Tie::may_replace;
    if (!is_unsure || kin.id == claim || (memory_ && were_unlinked(store_, claim, kin.id))) return;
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
  std::vector<Ground> grounds_;
  bool stands_apart_ = false;
  /// The memory that it attests, unless it is a new one.
  std::optional<EventId> memory_;
  /// The same, unless that is yet to be folded.
  std::optional<Memory> known_;
};

}  // namespace

Written admit(Writer& writer, const ProjectId& project, const CleanDraft& draft, Channel channel,
              const std::optional<EventId>& wording) {
  return Admission(writer, project, draft, channel).run(wording);
}

}  // namespace sayso::memory
