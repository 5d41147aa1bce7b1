#include "memory/relate.h"

#include <algorithm>
#include <iterator>
#include <map>

#include "memory/sources.h"
#include "recall/search.h"
#include "text/terms.h"
#include "text/unicode.h"
#include "text/wording.h"

namespace sayso::memory {
namespace {

constexpr std::size_t kMostCandidates = 50;

struct Candidate {
  log::Statement statement;
  Instant at;
};

using Candidates = std::map<EventId, Candidate>;

/// A digest quotes requests, and what was once asked for neither outdates nor goes out of date.
bool is_report(const log::Statement& statement) { return statement.kind == log::Kind::session; }

void add_stored(Engine& engine, const std::vector<ProjectId>& scope, const std::string& name,
                Candidates& candidates) {
  const store::Selection claims{
      .projects = scope, .live_at = engine.now(), .form = belief::Form::claim};
  for (recall::Hit& hit : recall::search(engine.store(), nullptr, claims, name, kMostCandidates)) {
    candidates[hit.memory.id] = {std::move(hit.memory.statement), hit.memory.at()};
  }
}

/// The index has not seen this transaction's claims. Folding for each row in order to search them
/// would take quadratic time over a long chain of replacements.
void add_appended(const Writer& writer, const std::vector<ProjectId>& scope,
                  const std::string& name, Candidates& candidates) {
  const std::vector<text::QueryWord> words = text::query_words(text::comparable(name));
  const std::size_t limit = candidates.size() + kMostCandidates;
  const std::vector<log::Event>& events = writer.appended();
  for (auto event = events.rbegin(); event != events.rend() && candidates.size() < limit; ++event) {
    if (event->header.type != log::EventType::claim ||
        !std::ranges::binary_search(scope, event->project())) {
      continue;
    }
    const log::Statement& said = event->content->statement;
    const std::string comparable = text::comparable(said.text);
    if (std::ranges::any_of(words, [&](const text::QueryWord& word) {
          return comparable.find(word.written) != std::string::npos;
        })) {
      const std::vector<EventId> restated = event->targets(log::Relation::restates);
      candidates.try_emplace(restated.empty() ? event->id : restated.front(),
                             Candidate{said, event->at()});
    }
  }
}

std::vector<EventId> outdated_by(Writer& writer, const ProjectId& project, const Draft& draft) {
  const auto replacement = text::find_replacement(draft.statement.text);
  if (!replacement || is_report(draft.statement)) return {};
  const std::vector<ProjectId> scope = writer.engine().registry().scope(project);
  Candidates candidates;
  add_stored(writer.engine(), scope, replacement->dropped, candidates);
  add_appended(writer, scope, replacement->dropped, candidates);

  std::vector<EventId> replaced;
  for (const auto& [id, candidate] : candidates) {
    const bool is_older = !draft.origin.at || candidate.at <= *draft.origin.at;
    if (is_older && candidate.statement.folder == draft.statement.folder &&
        !is_report(candidate.statement) &&
        text::outdates(draft.statement.text, candidate.statement.text)) {
      replaced.push_back(id);
    }
  }
  return replaced;
}

std::vector<EventId> outdating(Engine& engine, const ProjectId& project, const Draft& draft) {
  Candidates candidates;
  add_stored(engine, engine.registry().scope(project), draft.statement.text, candidates);
  std::vector<EventId> later;
  for (const auto& [id, candidate] : candidates) {
    if (candidate.at > draft.origin.at && candidate.statement.folder == draft.statement.folder &&
        !is_report(candidate.statement) &&
        text::outdates(candidate.statement.text, draft.statement.text)) {
      later.push_back(id);
    }
  }
  return later;
}

}  // namespace

std::vector<Kin> relate(Writer& writer, const ProjectId& project, const CleanDraft& draft,
                        log::Channel /*channel*/) {
  std::vector<EventId> rivals = outdated_by(writer, project, *draft);
  // It costs a search, which an import of many dated rows could not afford.
  const log::Origin& origin = draft->origin;
  if (origin.at && origin.source_key &&
      (origin.source == source::kDirective || origin.source == source::kMarker)) {
    std::ranges::copy(outdating(writer.engine(), project, *draft), std::back_inserter(rivals));
  }
  std::vector<Kin> kin;
  kin.reserve(rivals.size());
  for (const EventId& id : rivals) kin.push_back({id, Tie::replaces});
  return kin;
}

}  // namespace sayso::memory
