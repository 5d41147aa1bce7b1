#include "survey/plan.h"

#include <algorithm>
#include <map>

#include "memory/acts.h"
#include "memory/person.h"
#include "memory/remember.h"
#include "memory/sources.h"
#include "memory/staleness.h"
#include "survey/survey.h"
#include "text/unicode.h"

namespace sayso::survey {
namespace {

using belief::Form;
using belief::Memory;
using memory::Engine;

// Users filter by these, and stores hold them: never change one.
constexpr std::string_view kFactSource = "repository";
constexpr std::string_view kExcerptSource = "docs";
constexpr std::string_view kCommitSource = "commit";

constexpr log::Channel kChannel = log::Channel::automatic;

/// What holds one thing at a time: a fact's subject, or a passage's words in their document.
std::string slot_of(const log::Statement& statement, const log::Origin& origin) {
  if (origin.source == kFactSource) return statement.subject_key;
  // A rebase changes a commit's id, but not when it was written.
  const std::string place = origin.at ? format_instant(*origin.at) : statement.thread;
  return place + "\n" + statement.text;
}

/// A memory does not say who forgot it, and only what a survey retired may come back.
std::string retirement_note(const EventId& said) { return "survey retired " + said.hex(); }

struct Earlier {
  Memory memory;
  belief::Attestation saying;
};

/// What surveys last put in each slot.
std::map<std::string, Earlier> find_earlier(Engine& engine, const memory::Scope& scope) {
  std::map<std::string, Earlier> slots;
  engine.store().each_memory(
      {.projects = scope.own}, store::Order::newest, [&](const Memory& memory) {
        for (const belief::Attestation& saying : memory.attestations) {
          const std::string& source = saying.origin.source;
          const bool is_ours =
              source == kFactSource || source == kExcerptSource || source == kCommitSource;
          if (!is_ours || saying.channel != kChannel || saying.origin.worktree.empty()) continue;
          const auto [slot, is_new] =
              slots.try_emplace(slot_of(memory.statement, saying.origin), Earlier{memory, saying});
          if (!is_new && slot->second.saying.position < saying.position)
            slot->second = {memory, saying};
        }
        return true;
      });
  return slots;
}

std::vector<memory::Draft> drafts_of(const Findings& findings) {
  const log::Origin here{.branch = findings.checkout.branch(),
                         .worktree = findings.checkout.worktree()};
  std::vector<memory::Draft> drafts;
  const auto add = [&](Form form, std::string_view source, log::Statement statement) {
    drafts.push_back({.form = form,
                      .statement = std::move(statement),
                      .origin = here,
                      .said_in = findings.checkout.top,
                      .is_bulk = true});
    drafts.back().origin.source = source;
  };
  for (const Fact& fact : findings.facts) {
    add(Form::claim, kFactSource,
        {.text = fact.text(), .kind = fact.kind, .subject = fact.subject, .folder = fact.folder});
    for (const std::string& file : fact.files) drafts.back().origin.sightings.push_back({file});
  }
  for (const Excerpt& excerpt : findings.excerpts) {
    add(Form::passage, kExcerptSource,
        {.text = excerpt.text, .thread = excerpt.document, .speaker = excerpt.document});
  }
  for (const Commit& commit : findings.reasons) {
    const std::string name = memory::source::thread_of_commit(commit.id);
    add(Form::passage, kCommitSource, {.text = commit.message, .thread = name, .speaker = name});
    drafts.back().origin.at = commit.at;
  }
  return drafts;
}

class Planner {
 public:
  Planner(Engine& engine, const memory::Scope& scope, const Findings& findings)
      : engine_(engine),
        findings_(findings),
        earlier_(find_earlier(engine, scope)),
        plan_{.project = scope.name,
              .top = findings.checkout.top,
              .keeps_passages = findings.has_passages,
              .files_read = findings.files_read,
              .notices = findings.notices} {}

  void offer(memory::CleanDraft draft) {
    const log::Statement& statement = draft->statement;
    const std::string slot = slot_of(statement, draft->origin);
    if (!offered_.insert(slot).second) return;

    const auto found = earlier_.find(slot);
    const Earlier* last = found == earlier_.end() ? nullptr : &found->second;
    const bool stands = last != nullptr && !is_retired(*last);
    if (stands && (is_unsure(last->memory) || is_up_to_date(last->memory, statement))) {
      ++plan_.unchanged;
      return;
    }
    // The key follows on from the last, so that a value which comes back is said anew.
    const std::string after = last == nullptr ? "" : last->saying.position.event.hex();
    draft.set_source_key(log::hash<log::SourceKey>({"sayso survey", slot, statement.text, after}));
    plan_.additions.push_back({std::move(draft), stands});
  }

  /// Retires what was not offered, if it was this checkout's to say.
  template <typename Predicate>
  Plan finish(Predicate is_from_here) {
    for (const auto& [slot, last] : earlier_) {
      const Memory& memory = last.memory;
      const std::string& source = last.saying.origin.source;
      const bool was_sought =
          source == kFactSource || (source == kExcerptSource && findings_.has_passages);
      if (was_sought && !offered_.contains(slot) && is_from_here(last) && !is_unsure(memory) &&
          !memory.forgotten && memory.defence() == kChannel) {
        plan_.retirements.push_back({memory, last.saying.position.event});
      }
    }
    return std::move(plan_);
  }

 private:
  [[nodiscard]] bool is_retired(const Earlier& last) const {
    return engine_.store().local(retirement_note(last.saying.position.event)).has_value();
  }

  /// A fact that is found again, though its files have changed, needs new sightings.
  [[nodiscard]] bool is_up_to_date(const Memory& memory, const log::Statement& found) const {
    const bool is_stale = memory.defence() == kChannel && memory.is_live(engine_.now()) &&
                          !memory::why_stale(engine_, memory).empty();
    return !is_stale && text::comparable(memory.statement.text) == text::comparable(found.text);
  }

  [[nodiscard]] bool is_unsure(const Memory& memory) const {
    return memory.form == Form::claim && findings_.unsure_folders.contains(memory.statement.folder);
  }

  Engine& engine_;
  const Findings& findings_;
  std::map<std::string, Earlier> earlier_;
  std::set<std::string> offered_;
  Plan plan_;
};

void count(const Addition& addition, Tally& tally) {
  if (addition.draft->form == Form::passage) {
    ++tally.passages;
  } else {
    ++(addition.replaces ? tally.changed_facts : tally.new_facts);
  }
}

}  // namespace

Plan make_plan(Engine& engine, const memory::Place& place) {
  if (place.is_global()) {
    throw Error(Failure::usage, "a repository's facts do not hold in every project",
                "name a project other than global");
  }
  const memory::Settings& settings = engine.settings();
  const memory::Scope scope = memory::scope_of(engine, place);
  const Findings findings =
      survey(place.folder, memory::Consent(engine.home(), settings, place.folder),
             settings.keeps_passages(scope.name));

  Planner planner(engine, scope, findings);
  for (memory::Draft& draft : drafts_of(findings)) {
    planner.offer({std::move(draft), settings});
  }
  // Several repositories can share a project that is named or united.
  const std::string worktree = findings.checkout.worktree();
  return planner.finish([&](const Earlier& last) {
    return memory::is_mine(engine, last.saying.actor) &&
           (last.saying.origin.worktree == worktree ||
            (!place.name && last.memory.project == scope.project));
  });
}

Tally tally(const Plan& plan) {
  Tally planned{.retired = plan.retirements.size()};
  for (const Addition& addition : plan.additions) count(addition, planned);
  return planned;
}

Tally carry_out(Engine& engine, const memory::Place& place, const memory::Caller& caller,
                const Plan& plan) {
  if (plan.is_empty()) return {};
  Tally done{.retired = plan.retirements.size()};
  memory::Writer writer(engine);
  const ProjectId project = memory::enter_project(writer, place, caller);
  const auto save = [&](const Addition& addition) {
    const memory::Outcome outcome =
        memory::write(writer, project, addition.draft, kChannel).outcome;
    if (outcome == memory::Outcome::saved || outcome == memory::Outcome::restated) {
      count(addition, done);
    }
  };
  const auto passages = std::ranges::find(plan.additions, Form::passage,
                                          [](const Addition& each) { return each.draft->form; });
  // Of claims that weigh the same, the card prefers the newest.
  std::ranges::for_each(std::reverse_iterator(passages), plan.additions.rend(), save);
  std::ranges::for_each(passages, plan.additions.end(), save);
  for (const auto& [gone, said] : plan.retirements) {
    writer.append(
        memory::act_about(gone.id, gone.project, gone.form, log::EventType::forget, kChannel));
    writer.transaction().set_local(retirement_note(said), "yes");
  }
  writer.commit();
  return done;
}

}  // namespace sayso::survey
