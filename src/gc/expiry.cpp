#include "gc/expiry.h"

#include <algorithm>

#include "memory/acts.h"
#include "memory/person.h"

namespace sayso::gc {
namespace {

using belief::Memory;
using log::Channel;
using log::Kind;
using memory::Engine;
using std::chrono::days;

constexpr days kOldAge{60};
constexpr std::size_t kDigestsKept = 30;
constexpr days kHeldTextTime{30};
/// Keeps the lock short. The rest wait for the next run.
constexpr std::size_t kMostAtOnce = 200;

constexpr days kLongestGap{30};
constexpr days kPause{7};
constexpr std::string_view kLastRun = "gc ran";
constexpr std::string_view kPauseEnd = "gc expires again";

std::optional<Instant> noted(Engine& engine, std::string_view name) {
  const auto bytes = engine.store().local(name);
  return bytes ? std::optional(log::decode<Instant>(*bytes)) : std::nullopt;
}

/// A trusted row may have any rank. Every row has a source key, and only capture a working tree.
bool is_imported(const belief::Attestation& attestation) {
  return attestation.channel == Channel::import ||
         (attestation.origin.source_key && attestation.origin.worktree.empty());
}

bool is_ours(Engine& engine, const Memory& memory) {
  return std::ranges::all_of(memory.attestations, [&](const belief::Attestation& attestation) {
    return memory::is_mine(engine, attestation.actor);
  });
}

/// An automatic tombstone is the only one that does not ban the words, and it cannot reach what an
/// agent said. Nor should it reach what a user has touched in any way.
bool is_erasable(Engine& engine, const Memory& held) {
  store::Store& store = engine.store();
  const auto is_in_reach = [&](const EventId& id) {
    return store.event(id).value().header.channel <= Channel::automatic;
  };
  return last_heard(held) + kHeldTextTime <= engine.now() && is_ours(engine, held) &&
         is_in_reach(held.id) && std::ranges::all_of(store.linking_to(held.id), is_in_reach);
}

bool is_outworn(Engine& engine, const Memory& claim, const Wear& wear) {
  return !is_users(claim) && !claim.statement.valid_until &&
         last_heard(claim) + kOldAge <= engine.now() && wear.is_idle(claim) &&
         std::ranges::none_of(claim.attestations, is_imported) && is_ours(engine, claim);
}

}  // namespace

Expiry find_expiry(Engine& engine, const ProjectId& project, const Wear& wear) {
  const Instant now = engine.now();
  Expiry expiry;
  engine.store().each_memory(
      {.projects = {project}, .held_only = true}, store::Order::newest, [&](Memory memory) {
        if (!memory.held || memory.status(now) != belief::Status::expired) return true;
        const bool goes = expiry.erasable.size() < kMostAtOnce && is_erasable(engine, memory);
        (goes ? expiry.erasable : expiry.lapsed).push_back(std::move(memory));
        return true;
      });
  for (const Kind kind : {Kind::todo, Kind::session}) {
    const std::size_t kept = kind == Kind::session ? kDigestsKept : 0;
    std::size_t seen = 0;
    engine.store().each_memory({.projects = {project}, .live_at = now, .kind = kind},
                               store::Order::newest, [&](Memory claim) {
                                 if (expiry.outworn.size() == kMostAtOnce) return false;
                                 if (++seen > kept && is_outworn(engine, claim, wear)) {
                                   expiry.outworn.push_back(std::move(claim));
                                 }
                                 return true;
                               });
  }
  return expiry;
}

void expire(memory::Writer& writer, const Expiry& expiry) {
  for (const Memory& held : expiry.erasable) {
    writer.append(memory::act_about(held.id, held.project, held.form, log::EventType::tombstone,
                                    Channel::automatic));
  }
  for (const Memory& claim : expiry.outworn) {
    // At the claim's own rank, so that whoever said it can say it again.
    memory::Act act = memory::act_about(claim.id, claim.project, claim.form, log::EventType::forget,
                                        claim.defence());
    act.content = log::Content{.origin = {.agent = "gc"}};
    writer.append(std::move(act));
  }
}

std::optional<Instant> pause_after_jump(Engine& engine) {
  const Instant now = engine.now();
  const Instant last = noted(engine, kLastRun).value_or(now);
  if (now > last + kLongestGap || log::horizon(now) < last) return now + kPause;
  const auto end = noted(engine, kPauseEnd);
  return end > now ? end : std::nullopt;
}

void note_clock(memory::Writer& writer) {
  if (const auto end = pause_after_jump(writer.engine())) {
    writer.transaction().set_local(kPauseEnd, log::encode(*end));
  }
  writer.transaction().set_local(kLastRun, log::encode(writer.engine().now()));
}

}  // namespace sayso::gc
