#include "graph/sources.h"

#include <algorithm>

#include "graph/glossary.h"
#include "memory/entries.h"
#include "memory/proposals.h"

namespace sayso::graph {

using belief::Attestation;
using belief::Memory;
using memory::Engine;
using memory::Scope;
using memory::Standing;

store::Selection live_claims(Engine& engine, const Scope& scope) {
  return {.projects = scope.visible, .live_at = engine.now(), .form = belief::Form::claim};
}

void add_claim(Engine& engine, const Scope& scope, Memory claim, Sources& sources) {
  const auto recorded = [](const Attestation& attestation) { return attestation.position.clock; };
  Claim read{
      .id = claim.id,
      .rank = claim.lead().rank(),
      .position = claim.lead().position,
      .first_recorded = recorded(*std::ranges::min_element(claim.attestations, {}, recorded)),
      .names = entities_of(claim.statement),
      .edges = claim.statement.edges,
      .defines = term_defined_by(claim.statement)};
  if (read.names.empty() && !read.defines) return;
  if (memory::is_shadowed(engine, scope, {.memory = std::move(claim)})) return;
  sources.claims.push_back(std::move(read));
}

void add_proposals(Engine& engine, const Scope& scope, Sources& sources) {
  for (const Memory& proposal : memory::proposals_in(engine, scope.visible)) {
    const log::Motion& motion = proposal.statement.motion.value();
    const bool is_merge = motion.action == log::Action::merge;
    if (motion.entities.empty() || (!is_merge && motion.action != log::Action::split)) continue;
    const Standing standing = memory::standing_of(engine, proposal);
    if (standing == Standing::accepted) {
      // To merge again after a split is to say the first proposal again.
      for (const Attestation& attestation : proposal.attestations) {
        if (attestation.rank() < log::Channel::user) continue;
        sources.decisions.push_back({attestation.position, motion});
      }
    } else if (is_merge && standing != Standing::withdrawn) {
      sources.asked.push_back(motion);
    }
  }
}

Graph load(Engine& engine, const Scope& scope) {
  const auto snapshot = engine.store().snapshot();
  Sources sources;
  engine.store().each_memory(live_claims(engine, scope), store::Order::newest, [&](Memory claim) {
    add_claim(engine, scope, std::move(claim), sources);
    return true;
  });
  add_proposals(engine, scope, sources);
  return build(std::move(sources));
}

}  // namespace sayso::graph
