#include "library/grounds.h"

#include <algorithm>
#include <map>
#include <set>

#include "library/facts.h"
#include "library/records.h"
#include "memory/erase.h"
#include "memory/lineage.h"
#include "memory/remember.h"
#include "text/terms.h"

namespace sayso::library {
namespace {

using belief::Form;
using belief::Memory;
using log::Event;
using log::Relation;

std::map<EventId, Memory> facts_resting_on(store::Store& store, const ProjectId& project,
                                           const std::vector<EventId>& grounds) {
  std::map<EventId, Memory> facts;
  std::set<EventId> seen;
  for (const EventId& ground : grounds) {
    for (const EventId& id : store.citing(ground)) {
      // Most sayings of a much-repeated fact can be told from their links, without reading it.
      if (!seen.insert(store::said_before(store, id).value_or(id)).second) continue;
      std::optional<Memory> fact = store.memory(id);
      if (fact && fact->form == Form::claim && fact->project == project) {
        facts.try_emplace(fact->id, std::move(*fact));
      }
    }
  }
  return facts;
}

/// It needs one of its passages and, if it is a conclusion, all of its premises.
bool is_groundless(store::Store& store, const Event& saying) {
  if (!saying.content) return true;
  if (saying.content->origin.agent != kAgent || saying.header.channel > kFactChannel) return false;
  bool has_passage = false;
  for (const EventId& id : saying.targets(Relation::rests_on)) {
    const std::optional<Event> ground = store.event(id);
    const bool stands = ground && ground->content;
    if (ground && ground->header.type == log::EventType::claim) {
      if (!stands) return true;
    } else {
      has_passage = has_passage || stands;
    }
  }
  return !has_passage;
}

/// Returns whether the whole fact goes. While any saying stands, so does its first wording, whose
/// erasure would take the rest along, and with them the record that it was forgotten.
bool erase_groundless(memory::Writer& writer, const Memory& fact) {
  store::Store& store = writer.engine().store();
  const std::vector<Event> sayings = memory::sayings_of(store, fact);
  memory::Act tombstone = erasure_of(fact.id, fact.project, Form::claim);
  tombstone.links.clear();
  bool is_whole = !fact.pinned;
  for (const Event& saying : sayings) {
    if (!is_groundless(store, saying)) {
      is_whole = false;
    } else if (saying.content) {
      tombstone.links.push_back({Relation::about, saying.id});
    }
  }
  if (!is_whole) {
    std::erase_if(tombstone.links, [&](const log::Link& link) {
      return store.event(link.target).value().targets(Relation::restates).empty();
    });
  } else if (fact.superseded) {
    // Or the version before would come back, beside the one after.
    for (const Memory& earlier : store.predecessors(fact.id)) {
      tombstone.links.push_back({Relation::replaces, earlier.id});
    }
  }
  if (!tombstone.links.empty()) writer.append(std::move(tombstone));
  return is_whole;
}

/// The passage that has the most of the fact's words, if that is more than half of them.
std::optional<EventId> best_ground(const Memory& fact,
                                   const std::map<std::string, std::vector<EventId>>& by_term) {
  std::vector<text::QueryWord> words = text::query_words(fact.statement.text);
  std::erase_if(words, [](const text::QueryWord& word) { return word.terms.front() == "user"; });
  std::map<EventId, std::size_t> counts;
  for (const text::QueryWord& word : words) {
    const auto found = by_term.find(word.terms.front());
    if (found == by_term.end()) continue;
    for (const EventId& passage : found->second) ++counts[passage];
  }
  const auto best =
      std::ranges::max_element(counts, {}, [](const auto& one) { return one.second; });
  const bool has_most = best != counts.end() && 2 * best->second > words.size();
  return has_most ? std::optional(best->first) : std::nullopt;
}

std::map<std::string, std::vector<EventId>> index_of(store::Store& store,
                                                     const std::vector<EventId>& passages) {
  std::map<std::string, std::vector<EventId>> by_term;
  for (const EventId& id : passages) {
    for (const std::string& term :
         text::index_terms(store.event(id).value().content->statement.text)) {
      std::vector<EventId>& holders = by_term[term];
      if (holders.empty() || holders.back() != id) holders.push_back(id);
    }
  }
  return by_term;
}

}  // namespace

std::uint64_t erase_passages(memory::Writer& writer, const ProjectId& project,
                             const std::vector<EventId>& passages) {
  for (const EventId& id : passages) writer.append(erasure_of(id, project, Form::passage));
  std::uint64_t count = 0;
  for (std::vector<EventId> gone = passages; !gone.empty();) {
    memory::order_scrub(writer);
    writer.transaction().fold();
    const auto facts = facts_resting_on(writer.engine().store(), project, std::exchange(gone, {}));
    for (const auto& [id, fact] : facts) {
      if (erase_groundless(writer, fact)) gone.push_back(id);
    }
    count += gone.size();
  }
  writer.transaction().fold();
  return count;
}

void carry_verdicts_over(memory::Writer& writer, const Document& document,
                         const std::vector<EventId>& replaced, const std::vector<EventId>& added) {
  store::Store& store = writer.engine().store();
  auto facts = facts_resting_on(store, document.project, replaced);
  std::erase_if(facts, [&](const auto& entry) {
    const Memory& fact = entry.second;
    return !fact.forgotten && !fact.superseded && !is_revision(store, fact);
  });
  if (facts.empty() || document.details.pieces.empty()) return;

  const auto by_term = index_of(store, added);
  for (const auto& [id, fact] : facts) {
    std::optional<EventId> passage = best_ground(fact, by_term);
    if (!passage && is_revision(store, fact)) passage = document.details.pieces.front().passage;
    if (passage) ground_anew(writer, fact, document, *passage);
  }
}

EventId ground_anew(memory::Writer& writer, const Memory& fact, const Document& document,
                    const EventId& passage) {
  memory::Draft draft = restatement_of(fact);
  draft.origin.ref = document.id.hex();
  draft.rests_on = {passage};
  return memory::write(writer, document.project, {std::move(draft), writer.engine().settings()},
                       std::min(fact.lead().channel, kFactChannel))
      .id;
}

}  // namespace sayso::library
