#include "capture/scribe.h"

#include <algorithm>
#include <utility>

#include "capture/said.h"
#include "extract/repetition.h"
#include "memory/acts.h"
#include "memory/lineage.h"
#include "memory/overheard.h"
#include "memory/sources.h"
#include "memory/verdicts.h"
#include "recall/search.h"

namespace sayso::capture {
namespace {

using belief::Memory;
using log::Channel;
using memory::Outcome;

constexpr std::size_t kEchoCandidates = 5;

/// A record repeats what its hooks have caught, though with a time of its own.
bool was_heard(store::Store& store, const Memory& memory, const log::Origin& origin, Heard heard) {
  return std::ranges::any_of(memory::sayings_of(store, memory), [&](const log::Event& saying) {
    if (!saying.content) return false;
    const log::Origin& earlier = saying.content->origin;
    return earlier.session == origin.session && earlier.source == origin.source &&
           (heard == Heard::on_record || earlier.at == origin.at);
  });
}

}  // namespace

Scribe::Scribe(memory::Writer& writer, Meanings& meanings, const Session& session, Yield& yield)
    : writer_(writer),
      meanings_(meanings),
      engine_(writer.engine()),
      session_(session),
      yield_(yield),
      checkout_(memory::find_checkout(session.place.folder)),
      branch_(checkout_.branch()) {}

log::Origin Scribe::origin(std::string_view source, Instant at, const std::string& branch) const {
  return {.at = at,
          .agent = session_.host,
          .session = session_.id,
          .source = std::string(source),
          .branch = branch.empty() ? branch_ : branch,
          .worktree = checkout_.worktree()};
}

void Scribe::write_claim(const Finding& finding, Heard heard, const std::string& branch) {
  memory::Draft said{.statement = finding.statement,
                     .origin = origin(finding.source, finding.at, branch),
                     .said_in = session_.place.folder};
  if (finding.channel == Channel::agent) {
    memory::cite_commit(engine_, memory::scope_of(engine_, session_.place), said);
  }
  auto draft = clean(std::move(said));
  if (!draft || finding.statement.valid_until.value_or(Instant::max()) <= engine_.now()) return;
  const log::Statement& statement = (*draft)->statement;
  const bool is_directive = finding.channel == Channel::user;
  const std::optional<Memory> known = find(statement);
  // A fork repeats what was said before the retraction.
  if (known && known->retracted && finding.at <= *known->retracted) return;
  const auto successor =
      known && known->superseded ? engine_.store().memory(known->superseded->by) : std::nullopt;
  // A, then B, then A again is no repetition.
  const bool goes_back = successor && successor->at() < finding.at;
  if (known && !goes_back && was_heard(engine_.store(), *known, (*draft)->origin, heard)) return;
  if (heard == Heard::on_record) {
    draft->set_source_key(
        log::hash<log::SourceKey>({"sayso said", session_.id, finding.source, statement.text,
                                   goes_back ? successor->id.view() : ""}));
  }
  if (known && is_directive && known->is_live(engine_.now()) && known->defence() == Channel::user) {
    // So that `undo` cannot take away what the user had said before.
    if (heard == Heard::live) yield_.directives.push_back({known->statement, /*is_new=*/false});
    yield_.stated.push_back(known->id);
    return;
  }
  if (finding.channel == Channel::agent && is_echo(statement)) return;

  if (finding.channel != Channel::automatic) meanings_.give(*draft, session_.place);
  const memory::Written written = memory::write(writer_, project(), *draft, finding.channel);
  if (written.outcome == Outcome::known || written.outcome == Outcome::purged) return;
  ++yield_.claims;
  if (finding.channel != Channel::automatic) yield_.stated.push_back(written.id);
  if (!is_directive) return;
  memory::verdict::inherit_pin(writer_, written.id,
                               memory::verdict::fold_replacements(writer_, written.id));
  give_receipt(written.id);
}

void Scribe::give_receipt(const EventId& directive) {
  const std::optional<Memory> saved = engine_.store().memory(directive);
  // A fork repeats directives that have since been undone or replaced.
  if (!saved || !saved->is_live(engine_.now())) return;
  std::vector<Memory> replaced = engine_.store().predecessors(directive);
  // A host may show the receipt to its model, and only the one that stood is worth naming.
  std::erase_if(replaced, [](const Memory& one) { return one.is_set_aside() || one.challenges; });
  const auto stood = std::ranges::max_element(replaced, {}, &Memory::defence);
  yield_.directives.push_back(
      {.statement = saved->statement, .replaced = replaced.empty() ? "" : stood->statement.text});
}

std::optional<EventId> Scribe::write_passage(log::Statement statement, log::Origin origin) {
  statement.thread = session_.thread();
  const auto draft = clean({.form = belief::Form::passage,
                            .statement = std::move(statement),
                            .origin = std::move(origin)});
  if (!draft) return std::nullopt;
  const memory::Written written = memory::write(writer_, project(), *draft, Channel::automatic);
  if (written.outcome == Outcome::saved) ++yield_.passages;
  return written.outcome == Outcome::purged ? std::nullopt : std::optional(written.id);
}

std::optional<Memory> Scribe::find(const log::SourceKey& key) {
  const auto id = writer_.transaction().find_source(project(), key);
  if (!id) return std::nullopt;
  writer_.transaction().fold();
  return engine_.store().memory(*id);
}

void Scribe::rewrite_digest(log::Statement statement, log::Origin origin) {
  // So that it is no restatement of another session's, which began in the same words.
  statement.valid_from = origin.at;
  const auto draft = clean({.statement = std::move(statement), .origin = std::move(origin)});
  if (!draft) return;
  std::vector<Memory> outdated = twins_of((*draft)->statement);
  const std::optional<Memory> earlier = find((*draft)->origin.source_key.value());
  if (earlier && std::ranges::count(outdated, *earlier) == 0) outdated.push_back(*earlier);
  // One that the user has pinned, forgotten or retracted stays as they left it.
  const bool must_stay = std::ranges::any_of(outdated, [&](const Memory& other) {
    return other.pinned || other.forgotten || other.retracted || other.at() > (*draft)->origin.at;
  });
  if (must_stay) return;
  for (const Memory& digest : outdated) erase(digest);
  const memory::Written written = memory::write(writer_, project(), *draft, Channel::automatic);
  if (written.outcome == Outcome::saved && outdated.empty()) ++yield_.claims;
}

/// A job that is run again and again would otherwise fill the memory with one digest.
std::vector<Memory> Scribe::twins_of(const log::Statement& digest) {
  const std::vector<EventId> ids = writer_.transaction().find_words(project(), digest.text);
  if (!ids.empty()) writer_.transaction().fold();
  std::vector<Memory> twins;
  for (const EventId& id : ids) {
    auto other = engine_.store().memory(id);
    if (other && other->statement.body == digest.body &&
        memory::source::is(*other, memory::source::kDigest)) {
      twins.push_back(std::move(*other));
    }
  }
  return twins;
}

const ProjectId& Scribe::project() {
  if (!project_) project_ = memory::scope_of(engine_, session_.place).project;
  if (!project_) project_ = enter_project(writer_, session_.place, {.channel = Channel::automatic});
  return *project_;
}

std::optional<memory::CleanDraft> Scribe::clean(memory::Draft draft) const {
  return clean_if_fit(std::move(draft), engine_.settings());
}

std::optional<Memory> Scribe::find(const log::Statement& claim) {
  const auto id = writer_.transaction().find_claim(project(), claim);
  if (!id) return std::nullopt;
  writer_.transaction().fold();
  return engine_.store().memory(*id);
}

/// An agent tends to say again what it has been told, which must not make the memory grow.
bool Scribe::is_echo(const log::Statement& claim) {
  writer_.transaction().fold();
  const store::Selection live{.projects = memory::scope_of(engine_, session_.place).visible,
                              .live_at = engine_.now(),
                              .form = belief::Form::claim};
  return std::ranges::any_of(
      recall::search(engine_.store(), nullptr, live, claim.text, kEchoCandidates),
      [&](const recall::Hit& hit) {
        return hit.memory.kind() != log::Kind::session &&
               extract::merely_repeats(claim.text, hit.memory.statement.text);
      });
}

void Scribe::erase(const Memory& digest) {
  writer_.append(memory::act_about(digest.id, digest.project, digest.form,
                                   log::EventType::tombstone, Channel::automatic));
  writer_.transaction().fold();
}

}  // namespace sayso::capture
