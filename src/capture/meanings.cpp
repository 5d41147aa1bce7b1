#include "capture/meanings.h"

#include "capture/said.h"
#include "memory/meaning.h"
#include "recall/embedding.h"

namespace sayso::capture {

using transcripts::Step;

void Meanings::prepare(const Finding& finding, const memory::Place& place) {
  if (finding.channel == log::Channel::automatic) return;
  auto draft = clean_if_fit({.statement = finding.statement}, engine_.settings());
  if (draft) give(*draft, place);
}

void Meanings::prepare(const Step& step, const memory::Place& place) {
  const Instant at = step.at.value_or(engine_.now());
  std::vector<Finding> findings;
  if (step.type == Step::Type::prompt) findings = directives_in(step.text, at, place.folder);
  if (step.type == Step::Type::reply) findings = read_reply(step.text, at).markers;
  for (const Finding& finding : findings) prepare(finding, place);
}

void Meanings::give(memory::CleanDraft& draft, const memory::Place& place) {
  const auto [known, is_new] = by_wording_.try_emplace(recall::wording_of(draft->statement));
  if (is_new) {
    memory::embed(engine_, place, draft);
    known->second = draft.vectors();
  } else {
    draft.set_vectors(known->second);
  }
}

}  // namespace sayso::capture
