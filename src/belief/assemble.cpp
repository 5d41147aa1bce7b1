#include <algorithm>
#include <tuple>

#include "belief/steps.h"

namespace sayso::belief {
namespace {

using log::EventType;

/// An event that still has its content.
struct Saying {
  Attestation attestation;
  const log::Statement* statement;
  const log::Event* event;
};

void add_missing(std::vector<std::string>& to, const std::vector<std::string>& from,
                 std::set<std::string_view>& seen) {
  for (const std::string& item : from) {
    if (seen.insert(item).second) to.push_back(item);
  }
}

/// The lead's words, with what it left out taken from the other sayings of its rank. Lower ranks
/// add nothing, or an agent could put words in the user's mouth by repeating them. The first event
/// may still give the subject and kind, since the lead chose to restate it.
log::Statement merge(const EventId& id, const std::vector<Saying>& sayings) {
  log::Statement merged = *sayings.back().statement;
  merged.tags.clear();
  merged.files.clear();
  std::set<std::string_view> tags;
  std::set<std::string_view> files;

  for (auto saying = sayings.rbegin(); saying != sayings.rend(); ++saying) {
    const log::Statement& statement = *saying->statement;
    const bool of_lead_rank = saying->attestation.channel == sayings.back().attestation.channel;
    if (!of_lead_rank && saying->event->id != id) continue;
    if (merged.subject_key.empty()) {
      merged.subject = statement.subject;
      merged.subject_key = statement.subject_key;
    }
    if (!merged.kind) merged.kind = statement.kind;
    if (!of_lead_rank) continue;
    if (merged.body.empty()) merged.body = statement.body;
    add_missing(merged.tags, statement.tags, tags);
    add_missing(merged.files, statement.files, files);
  }
  return merged;
}

Memory make_memory(const EventId& id, std::vector<Saying>& sayings) {
  std::ranges::sort(sayings, {}, [](const Saying& saying) {
    return std::tie(saying.attestation.channel, saying.attestation.position);
  });
  const log::Event& lead = *sayings.back().event;
  Memory memory{.id = id,
                .project = lead.project(),
                .form = lead.header.type == EventType::claim ? Form::claim : Form::passage,
                .statement = merge(id, sayings)};
  for (Saying& saying : sayings) {
    const std::string& body = saying.statement->body;
    if (body != memory.statement.body) saying.attestation.body = body;
    memory.attestations.push_back(std::move(saying.attestation));
  }
  return memory;
}

}  // namespace

EventId memory_of(const log::Event& event, const Events& events) {
  if (event.header.type != EventType::claim) return event.id;
  for (const EventId& target : event.targets(log::Relation::restates)) {
    const auto found = events.find(target);
    if (found == events.end()) continue;
    const log::Event& first = *found->second;
    if (first.header.type == EventType::claim && first.project() == event.project() &&
        first.targets(log::Relation::restates).empty()) {
      return target;
    }
  }
  return event.id;
}

Memories assemble(const Events& events, const std::set<EventId>& erased) {
  std::map<EventId, std::vector<Saying>> sayings;
  for (const auto& [id, event] : events) {
    const log::Header& header = event->header;
    const auto& content = event->content;
    if (header.type != EventType::claim && header.type != EventType::passage) continue;
    if (!content || erased.contains(id)) continue;
    sayings[memory_of(*event, events)].push_back(
        {.attestation = {.position = {event->at(), header.clock, id},
                         .actor = header.actor,
                         .channel = header.channel,
                         .origin = content->origin},
         .statement = &content->statement,
         .event = event});
  }

  Memories memories;
  for (auto& [id, group] : sayings) memories.emplace(id, make_memory(id, group));
  return memories;
}

}  // namespace sayso::belief
