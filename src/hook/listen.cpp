#include "hook/listen.h"

#include <fmt/format.h>
#include <fnmatch.h>

#include <algorithm>
#include <array>
#include <utility>

#include "capture/fixes.h"
#include "capture/intake.h"
#include "capture/said.h"
#include "capture/spool.h"
#include "hook/notice.h"
#include "hook/opening.h"
#include "hook/outcome.h"
#include "hook/overhear.h"
#include "memory/activity.h"
#include "memory/ledger.h"
#include "memory/upkeep.h"
#include "text/unicode.h"

namespace sayso::hook {
namespace {

using capture::Haul;
using capture::Journal;
using hosts::Moment;
using memory::Scratch;
using memory::Sign;
using transcripts::Step;

constexpr std::size_t kChangeBytes = 2000;
constexpr std::size_t kMostFixes = 3;
constexpr std::size_t kDrainedAtOnce = 3;

void with_journal(Visit& visit, const std::function<void(Journal&)>& work) {
  visit.with_scratch([&](Scratch& scratch) {
    Journal journal(scratch, visit.settings, visit.event.session);
    work(journal);
  });
}

void note(Visit& visit, Sign sign) {
  visit.with_scratch([&](Scratch& scratch) {
    memory::Activity(scratch).note(visit.session.host, sign, visit.now);
  });
}

void hear_prompt(Visit& visit, Haul& haul) {
  if (!visit.event.is_typed) return;
  haul.findings = capture::directives_in(visit.event.text, visit.now, visit.event.folder);
  visit.home.prepare();
  note(visit, Sign::prompt);
  overhear_prompt(visit);
  if (!visit.keeps_passages()) return;
  with_journal(visit, [&](Journal& journal) {
    journal.add({.type = Step::Type::prompt, .text = visit.event.text, .at = visit.now});
  });
}

/// Masking knows a secret by its name or its shape, and a line of such a file may have neither.
bool may_hold_secrets(const Path& file) {
  constexpr std::array kNames = {".env*",    "*.env",     "*.pem",    "*.key",
                                 "*.tfvars", "id_[red]*", "*secret*", ".netrc",
                                 ".npmrc",   ".pgpass",   ".pypirc",  "*credential*"};
  const std::string name = text::comparable(file.filename().native());
  return std::ranges::any_of(
      kNames, [&](const char* pattern) { return ::fnmatch(pattern, name.c_str(), 0) == 0; });
}

void hear_edit(Visit& visit, const hosts::ToolUse& tool) {
  const bool is_fit_to_keep = std::ranges::all_of(tool.files, [&](const Path& file) {
    return visit.consent.allows(file) && !may_hold_secrets(file);
  });
  // The change is that of all the files, so it is kept once.
  std::string change(is_fit_to_keep ? text::prefix(tool.change, kChangeBytes) : "");
  visit.home.prepare();
  for (const Path& file : tool.files) {
    const auto path = visit.allowed_path(file);
    if (!path) continue;
    with_journal(visit, [&](Journal& journal) {
      journal.add({.type = Step::Type::edit, .text = file, .at = visit.now});
      journal.add_edit({*path, std::exchange(change, "")}, visit.now);
    });
  }
}

void hear_command(Visit& visit, const Outcome& outcome, Haul& haul) {
  if (outcome.error) visit.home.prepare();
  with_journal(visit, [&](Journal& journal) {
    if (outcome.error) {
      journal.add_failure(outcome.command, *outcome.error, visit.now);
      return;
    }
    // Two fixes may have the same words, and then only their times tell them apart.
    Instant at = visit.now;
    for (const capture::Repair& repair : journal.take_repairs(outcome.command, visit.now)) {
      auto fix = capture::fix_from(outcome.command, repair, at++);
      if (fix && haul.findings.size() < kMostFixes) haul.findings.push_back(std::move(*fix));
    }
  });
}

Haul gather(Visit& visit) {
  const hosts::HostEvent& event = visit.event;
  Haul haul{.session = visit.session};
  // Its transcript and its summaries hold what was said while sayso was off.
  const auto is_muted = [&] { return memory::is_muted(visit.home, event.session); };

  if (event.moment == Moment::after_tool && event.tool) overhear_tool(visit, *event.tool);
  if (event.moment == Moment::prompt) {
    hear_prompt(visit, haul);
  } else if (const auto& outcome = visit.outcome()) {
    hear_command(visit, *outcome, haul);
  } else if (event.moment == Moment::after_tool && event.tool &&
             event.tool->type == hosts::ToolUse::Type::edit && event.tool->failed != true) {
    hear_edit(visit, *event.tool);
  } else if (event.moment == Moment::summary && !event.text.empty() && !is_muted()) {
    haul.steps.push_back({.type = Step::Type::summary, .text = event.text, .at = visit.now});
  } else if (event.moment == Moment::stop || event.moment == Moment::compacted) {
    // A compaction may come in mid-turn, and the digest that follows it should be up to date.
    with_journal(visit, [&](Journal& journal) { haul.steps = journal.take_steps(); });
    if (!event.text.empty()) {
      haul.steps.push_back({.type = Step::Type::reply, .text = event.text, .at = visit.now});
    }
    if (event.transcript && !is_muted()) haul.transcript = event.transcript->file;
  }
  return haul;
}

capture::Yield write(Visit& visit, const Haul& haul) {
  memory::Engine engine(visit.home, visit.settings,
                        {.access = store::Access::write, .patience = kLockPatience});
  capture::drain_hauls(engine, kDrainedAtOnce);
  capture::Yield yield = haul.is_empty() ? capture::Yield{} : capture::keep(engine, haul);
  visit.trace(fmt::format("saved {} claims and {} passages", yield.claims, yield.passages));
  if (visit.event.moment == Moment::prompt) {
    memory::catch_up(engine, yield.claims);
  } else if (yield.claims + yield.passages > 0 || capture::has_spooled_transcripts(visit.home)) {
    memory::start_upkeep(visit.settings);
  }
  return yield;
}

capture::Yield write_or_spool(Visit& visit, const Haul& haul) {
  try {
    return write(visit, haul);
  } catch (const Error& error) {
    if (error.failure() == Failure::invalid || error.failure() == Failure::denied) throw;
    if (error.failure() != Failure::busy) note_fault(visit.home, error);
    if (haul.is_empty()) return {};
    visit.trace("spooling, since " + error.cause());
    capture::spool(visit.home, visit.settings, haul);
    memory::start_upkeep(visit.settings);
  }
  capture::Yield promised;
  for (const capture::Finding& finding : haul.findings) {
    if (finding.channel == log::Channel::user) promised.directives.push_back({finding.statement});
  }
  return promised;
}

void record(Visit& visit, const Haul& haul, const capture::Yield& yield) {
  if (visit.event.moment == Moment::stop) note(visit, Sign::stop);
  if (yield.claims + yield.passages > 0) note(visit, Sign::capture);
  if (yield.met_unknown_format) note(visit, Sign::unknown_format);
  if (yield.met_compaction && visit.adapter.compacts_silently) owe(visit, Opening::compaction);
  visit.with_scratch([&](Scratch& scratch) {
    if (!haul.transcript.empty() && !yield.met_unknown_format && yield.passages > 0) {
      memory::Activity(scratch).withdraw(visit.session.host, Sign::unknown_format);
    }
    memory::Ledger ledger(scratch, visit.window());
    for (const EventId& id : yield.stated) ledger.record(id, visit.now);
  });
}

}  // namespace

std::string listen(Visit& visit) {
  // Only an explicit act of the user's writes to the global project.
  if (!visit.settings.capture || visit.session.place.is_global()) return "";
  const Haul haul = gather(visit);
  const bool is_tool = visit.event.tool.has_value();
  if (haul.is_empty() && (is_tool || !capture::has_spooled_hauls(visit.home))) return "";
  const capture::Yield yield = write_or_spool(visit, haul);
  record(visit, haul, yield);
  return notice_of(yield.directives);
}

}  // namespace sayso::hook
