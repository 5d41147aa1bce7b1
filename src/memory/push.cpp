#include "memory/push.h"

#include <algorithm>

#include "memory/entries.h"
#include "recall/card.h"
#include "recall/gate.h"

namespace sayso::memory {
namespace {

using recall::Entry;

/// More than any card has room for.
constexpr std::size_t kCandidatesOfAKind = 120;
/// Keeps the default recall of 300 tokens within 1,200 bytes.
constexpr std::size_t kBytesAToken = 4;

constexpr const char* kNoRoom = "the budget was spent";
constexpr const char* kShownBefore = "this session has been shown it";

/// A project and a kind at a time, which a store can read in order without sorting.
std::vector<Entry> card_candidates(Engine& engine, const Scope& scope, Instant now) {
  std::vector<Entry> candidates;
  for (const ProjectId& project : scope.visible) {
    for (const log::Kind kind : log::kKinds) {
      const store::Selection claims{.projects = {project}, .live_at = now, .kind = kind};
      for (belief::Memory& claim :
           engine.store().memories(claims, store::Order::weightiest, kCandidatesOfAKind)) {
        candidates.push_back(describe(engine, std::move(claim)));
      }
    }
  }
  return candidates;
}

}  // namespace

std::set<EventId> nothing_shown() { return {}; }

Push card(Engine& engine, const Scope& scope, Audience audience,
          const AlreadyShown& already_shown) {
  const auto snapshot = engine.store().snapshot();
  const Instant now = engine.now();
  const store::Selection claims{
      .projects = scope.visible, .live_at = now, .form = belief::Form::claim};

  std::vector<Entry> ranked;
  std::vector<Weighed> shadowed;
  for (Entry& claim : card_candidates(engine, scope, now)) {
    if (is_shadowed(engine, scope, claim)) {
      shadowed.push_back({.entry = std::move(claim), .reason = kShadowed});
    } else {
      ranked.push_back(std::move(claim));
    }
  }
  if (ranked.empty()) return {};
  recall::rank_for_card(ranked, now);

  const Settings& settings = engine.settings();
  const bool is_session = audience == Audience::session;
  Push push{.block = recall::pack_card(
                ranked, {.project = scope.name,
                         .now = now,
                         .total = engine.store().count_memories(claims) - shadowed.size(),
                         .tokens = is_session ? settings.card_tokens : settings.subagent_tokens,
                         .whole_store_tokens = is_session ? settings.small_store_tokens : 0,
                         .already_shown = already_shown()})};
  for (Entry& claim : ranked) {
    const bool chosen = recall::shows(push.block, claim.memory.id);
    const char* merit =
        claim.memory.pinned ? "it is pinned" : "its kind, rank and age earn a place";
    push.weighed.push_back(
        {.entry = std::move(claim), .chosen = chosen, .reason = chosen ? merit : kNoRoom});
  }
  std::ranges::move(shadowed, std::back_inserter(push.weighed));
  return push;
}

Push recall_for(Engine& engine, const Scope& scope, std::string_view prompt,
                const AlreadyShown& already_shown) {
  const auto snapshot = engine.store().snapshot();
  const Settings& settings = engine.settings();
  const store::Selection live{.projects = scope.visible, .live_at = engine.now()};
  std::vector<recall::Candidate> candidates =
      engine.with_encoder([&](const encoder::Encoder* encoder) {
        return recall::gate(engine.store(), encoder, live, prompt);
      });

  Push push;
  std::vector<Entry> wanted;
  std::optional<std::set<EventId>> shown;
  // A line that was shown before keeps its place, or a repeated prompt would bring up worse ones.
  std::size_t places = settings.recall_items;
  for (recall::Candidate& candidate : candidates) {
    Weighed& weighed = push.weighed.emplace_back(weigh(engine, std::move(candidate.hit)));
    const EventId& id = weighed.entry.memory.id;
    if (!candidate.objection.empty()) {
      weighed.reason = std::move(candidate.objection);
    } else if (is_shadowed(engine, scope, weighed.entry)) {
      weighed.reason = kShadowed;
    } else if (places == 0) {
      weighed.reason = "better ones took the places";
    } else {
      --places;
      if (!shown) shown = already_shown();
      if (shown->contains(id)) {
        weighed.reason = kShownBefore;
      } else {
        wanted.push_back(weighed.entry);
      }
    }
  }

  push.block =
      recall::pack_recall(wanted, settings.recall_items,
                          {settings.recall_tokens,
                           std::min(kBytesAToken * settings.recall_tokens, recall::kHostLimit)});
  for (Weighed& weighed : push.weighed) {
    weighed.chosen = recall::shows(push.block, weighed.entry.memory.id);
    if (weighed.reason.empty()) {
      weighed.reason = weighed.chosen ? "it passed the gate" : kNoRoom;
    } else if (weighed.chosen) {
      weighed.reason = "it disputes one that passed";
    }
  }
  return push;
}

}  // namespace sayso::memory
