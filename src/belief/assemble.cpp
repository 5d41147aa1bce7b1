#include <algorithm>
#include <ranges>

#include "belief/steps.h"

namespace sayso::belief {
namespace {

using log::EventType;
using log::Relation;

/// An event that still has its content.
struct Saying {
  Attestation attestation;
  const log::Statement* statement;
  const log::Event* event;
  EventId first_wording;
  const Marks* marks;
  /// False if it came from below the user after the user had pinned or asked for the memory as it
  /// was.
  bool has_a_say = true;

  [[nodiscard]] bool overrules() const {
    return attestation.rank() == log::Channel::agent && doubt() == Doubt::none &&
           !event->targets(Relation::overrules).empty();
  }
  [[nodiscard]] auto standing() const { return std::pair(has_a_say, attestation.rank()); }
  enum class Doubt : std::uint8_t { none, held, retracted };
  [[nodiscard]] Doubt doubt() const {
    if (marks->retracted) return Doubt::retracted;
    return marks->held ? Doubt::held : Doubt::none;
  }
};

void add_missing(std::vector<std::string>& to, const std::vector<std::string>& from,
                 std::set<std::string_view>& seen) {
  for (const std::string& item : from) {
    if (seen.insert(item).second) to.push_back(item);
  }
}

/// What was left out is taken from another saying of the same standing.
void fill_in(log::Statement& merged, const log::Statement& other, Instant said) {
  if (merged.body.empty()) merged.body = other.body;
  if (merged.category.empty()) merged.category = other.category;
  if (merged.entities.empty()) merged.entities = other.entities;
  if (merged.edges.empty()) merged.edges = other.edges;
  if (merged.metadata.empty()) merged.metadata = other.metadata;
  // Said again after its end, it holds anew.
  if (!merged.valid_until && other.valid_until > said) merged.valid_until = other.valid_until;
}

/// The lead's words, with what it left out taken from the other sayings of its standing. The rest
/// give at most a kind and a subject, or an agent could put words in the user's mouth by repeating
/// them.
log::Statement merge(const std::vector<Saying>& sayings) {
  const Saying& lead = sayings.back();
  log::Statement merged = *lead.statement;
  merged.tags.clear();
  merged.files.clear();
  std::set<std::string_view> tags;
  std::set<std::string_view> files;

  for (const Saying& saying : std::views::reverse(sayings)) {
    const log::Statement& statement = *saying.statement;
    const bool is_equal = saying.standing() == lead.standing();
    if (is_equal || saying.attestation.position < lead.attestation.position) {
      if (!merged.kind) merged.kind = statement.kind;
      // Or a rewording without the subject would bring back what the memory had superseded.
      if (merged.subject_key.empty() && saying.first_wording != lead.first_wording) {
        merged.subject = statement.subject;
        merged.subject_key = statement.subject_key;
      }
    }
    if (!is_equal) continue;
    fill_in(merged, statement, lead.attestation.position.at);
    add_missing(merged.tags, statement.tags, tags);
    add_missing(merged.files, statement.files, files);
  }
  return merged;
}

Form form_of(const Saying& saying) {
  if (saying.event->header.type == EventType::passage) {
    return saying.statement->is_record() ? Form::record : Form::passage;
  }
  return saying.statement->motion ? Form::proposal : Form::claim;
}

std::vector<EventId> cited_by(const Saying& saying, Relation relation, const EventId& memory,
                              const Acts& acts) {
  std::vector<EventId> cited = saying.event->targets(relation);
  std::erase_if(cited, [&](const EventId& id) {
    return id == memory || acts.unrelated.contains({memory, id});
  });
  return cited;
}

Memory make_memory(const EventId& id, std::vector<Saying>& sayings, const Acts& acts) {
  const auto least_doubt = std::ranges::min_element(sayings, {}, &Saying::doubt)->doubt();
  std::erase_if(sayings, [&](const Saying& saying) { return saying.doubt() != least_doubt; });

  const auto pin = acts.pins.find(id);
  std::optional<log::Clock> settled;
  for (const Saying& saying : sayings) {
    if (saying.overrules())
      settled = std::max(settled, std::optional(saying.attestation.position.clock));
  }
  if (pin != acts.pins.end()) settled = pin->second;
  for (Saying& saying : sayings) {
    saying.has_a_say = !settled || saying.attestation.channel >= log::Channel::user ||
                       saying.attestation.position.clock < settled ||
                       (saying.overrules() && pin == acts.pins.end());
  }
  std::ranges::sort(sayings, {}, [](const Saying& saying) {
    return std::pair(saying.standing(), saying.attestation.position);
  });
  const Saying& lead = sayings.back();
  Memory memory{.id = id,
                .project = lead.event->project(),
                .form = form_of(lead),
                .statement = merge(sayings),
                .pinned = pin != acts.pins.end(),
                .held = lead.marks->held,
                .retracted = lead.marks->retracted};
  for (Saying& saying : sayings) {
    Attestation& attestation = memory.attestations.emplace_back(std::move(saying.attestation));
    if (saying.statement->body != memory.statement.body) attestation.body = saying.statement->body;
    if (saying.first_wording != lead.first_wording) attestation.wording = saying.statement->text;
    if (saying.overrules()) memory.endorsed = attestation.position.at;
    attestation.rests_on = cited_by(saying, Relation::rests_on, id, acts);
    attestation.extends = cited_by(saying, Relation::extends, id, acts);
  }
  return memory;
}

/// The first claim that the event links to in this way, in its own project, that restates nothing.
const log::Event* linked_wording(const log::Event& event, Relation relation, const Events& events) {
  if (event.header.type != EventType::claim) return nullptr;
  for (const EventId& target : event.targets(relation)) {
    const auto found = events.find(target);
    if (found == events.end()) continue;
    const log::Event& first = *found->second;
    if (first.header.type == EventType::claim && first.project() == event.project() &&
        first.targets(Relation::restates).empty()) {
      return &first;
    }
  }
  return nullptr;
}

/// Ids are hashes, so links cannot go round in a circle.
EventId memory_of(EventId wording, const Events& events, const std::set<EventId>& erased,
                  const Acts& acts) {
  while (const log::Event* other = linked_wording(*events.at(wording), Relation::rewords, events)) {
    if (erased.contains(other->id) || acts.unrelated.contains({wording, other->id})) break;
    wording = other->id;
  }
  return wording;
}

}  // namespace

EventId first_wording(const log::Event& event, const Events& events) {
  const log::Event* first = linked_wording(event, Relation::restates, events);
  return first == nullptr ? event.id : first->id;
}

Memories assemble(const Events& seen, const Events& all, const std::set<EventId>& erased,
                  const Acts& acts) {
  static const Marks unmarked;
  std::map<EventId, std::vector<Saying>> sayings;
  for (const auto& [id, event] : seen) {
    if (!is_saying(*event) || !event->content || erased.contains(id)) continue;
    const log::Header& header = event->header;
    const EventId wording = first_wording(*event, all);
    const Marks* marks = acts.marks.contains(id) ? &acts.marks.at(id) : &unmarked;
    sayings[memory_of(wording, all, erased, acts)].push_back(
        {.attestation = {.position = {event->at(), header.clock, id},
                         .actor = header.actor,
                         .channel = header.channel,
                         .origin = event->content->origin,
                         .demoted = marks->demoted},
         .statement = &event->content->statement,
         .event = event,
         .first_wording = wording,
         .marks = marks});
  }

  Memories memories;
  for (auto& [id, group] : sayings) memories.emplace(id, make_memory(id, group, acts));
  return memories;
}

}  // namespace sayso::belief
