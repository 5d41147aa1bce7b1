#include "memory/relate.h"

#include <algorithm>

#include "encoder/catalog.h"
#include "memory/neighbours.h"
#include "relate/weights.h"
#include "text/wording.h"

namespace sayso::memory {
namespace {

using log::Statement;

/// What one of them leaves out is no difference.
template <typename Given>
bool differ(const Given& one, const Given& other) {
  return !one.empty() && !other.empty() && one != other;
}

bool are_of_other_things(const Statement& one, const Statement& other) {
  const bool files = !one.files.empty() && !other.files.empty() &&
                     std::ranges::find_first_of(one.files, other.files) == one.files.end();
  return files || differ(one.subject_key, other.subject_key);
}

/// What is left of a tie between two texts, given all else that is known of the claims.
std::optional<Tie> qualify(Tie tie, const ProjectId& project, const Statement& draft,
                           const Nearby& nearby) {
  const Statement& other = nearby.statement;
  if (tie != Tie::extends && differ(draft.subject_key, other.subject_key) &&
      !relate::are_near(draft.subject, other.subject)) {
    return std::nullopt;
  }
  const bool same_subject = !draft.subject_key.empty() && draft.subject_key == other.subject_key;
  const bool same_time =
      draft.valid_from == other.valid_from && draft.valid_until == other.valid_until;
  // An entity has any number of relations and aliases, however alike they read.
  if (differ(draft.edges, other.edges)) return std::nullopt;
  if (tie == Tie::rewords) {
    if (!same_time || differ(draft.entities, other.entities)) return std::nullopt;
    // A memory belongs to one project, even among united ones.
    if (project == nearby.project && !are_of_other_things(draft, other)) return tie;
    if (nearby.neighbour.is_history) return std::nullopt;
    tie = Tie::may_reword;
  }
  // The fold sets these against each other unasked.
  if (same_subject) return std::nullopt;
  return tie == Tie::contradicts && are_of_other_things(draft, other) ? Tie::may_replace : tie;
}

void add(std::vector<Kin>& kin, const EventId& id, Tie tie) {
  if (std::ranges::count(kin, id, &Kin::id) == 0) kin.push_back({id, tie});
}

void add_replacements(const std::string& text, std::span<const Nearby> claims,
                      std::vector<Kin>& kin) {
  for (const auto& [id, project, other, neighbour] : claims) {
    if (!neighbour.is_history && (neighbour.is_later ? text::outdates(other.text, text)
                                                     : text::outdates(text, other.text))) {
      add(kin, id, Tie::replaces);
    }
  }
}

}  // namespace

const relate::Scale& scale_for(std::string_view model) {
  if (model == encoder::kDefaultModel) return relate::kByDefaultModel;
  return model == encoder::kLightModel ? relate::kByLightModel : relate::kByKeyword;
}

std::vector<Kin> relate(Writer& writer, const ProjectId& project, const CleanDraft& draft,
                        const std::optional<EventId>& itself) {
  const Statement& statement = draft->statement;
  if (is_report(statement, draft->origin)) return {};
  Neighbourhood& neighbourhood = writer.neighbourhood();
  std::vector<Nearby> nearby = neighbourhood.around(project, draft);
  std::erase_if(nearby, [&](const Nearby& one) { return one.id == itself; });

  std::vector<Kin> kin;
  const auto replacement = text::find_replacement(statement.text);
  if (replacement) {
    add_replacements(statement.text, neighbourhood.naming(project, draft, replacement->dropped),
                     kin);
  }
  std::vector<relate::Neighbour> neighbours;
  for (const Nearby& one : nearby) {
    if (replacement || one.neighbour.is_later) add_replacements(statement.text, {&one, 1}, kin);
    neighbours.push_back(one.neighbour);
  }

  for (const relate::Finding& finding :
       relate::judge(neighbourhood.claim_of(statement), neighbours,
                     scale_for(writer.engine().settings().model))) {
    const Nearby& other = nearby[finding.neighbour];
    if (const auto tie = qualify(finding.tie, project, statement, other)) add(kin, other.id, *tie);
  }
  return kin;
}

}  // namespace sayso::memory
