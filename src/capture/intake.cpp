#include "capture/intake.h"

#include <algorithm>
#include <ranges>

#include "capture/harvest.h"
#include "capture/spool.h"
#include "text/unicode.h"

namespace sayso::capture {
namespace {

using transcripts::Position;
using transcripts::Step;
using transcripts::Stretch;

constexpr std::uint64_t kBytesRead = 1024 * 1024;
constexpr std::size_t kBytesWritten = 96 * 1024;
/// Writing a step costs about as much as writing this much of its text.
constexpr std::size_t kBytesAStep = 600;

struct Tail {
  Stretch stretch;
  /// Nothing if its first steps were left out.
  std::optional<Position> from;
};

Tail read_tail(const transcripts::Transcript& transcript, const Bookmark& bookmark) {
  const Position from = std::max(bookmark.latest, transcripts::near_end(transcript, kBytesRead));
  Tail tail{transcripts::read(transcript, from, 2 * kBytesRead), from};

  std::vector<Step>& steps = tail.stretch.steps;
  auto first = steps.end();
  for (std::size_t bytes = 0; first != steps.begin() && bytes < kBytesWritten;) {
    bytes += kBytesAStep + (--first)->text.size();
  }
  if (first != steps.begin()) tail.from.reset();
  steps.erase(steps.begin(), first);
  return tail;
}

/// A transcript may lag behind the hooks, and spells a step in its own way.
bool has_recorded(const Stretch& stretch, const Step& told) {
  const std::string other = text::one_line(told.text);
  return std::ranges::any_of(stretch.steps, [&](const Step& step) {
    if (step.type != told.type || step.text.empty()) return false;
    const std::string one = text::one_line(step.text);
    return one.find(other) != std::string::npos || other.ends_with(one);
  });
}

}  // namespace

Yield keep(memory::Engine& engine, const Haul& haul) {
  Yield yield;
  Meanings meanings(engine);
  for (const Finding& finding : haul.findings) meanings.prepare(finding, haul.session.place);
  // The prompts among the steps have had their directives saved already.
  for (const Step& step : haul.steps) {
    if (step.type == Step::Type::reply) meanings.prepare(step, haul.session.place);
  }
  memory::Writer writer(engine);
  Harvest harvest(writer, meanings, haul.session, yield);
  for (const Finding& finding : haul.findings) harvest.take(finding);

  std::optional<Tail> tail;
  if (!haul.transcript.empty() && harvest.is_allowed()) {
    tail = read_tail(haul.session.transcript_in(haul.transcript), harvest.bookmark());
  }
  std::vector<Step> told = haul.steps;
  std::erase_if(told, [&](const Step& step) { return tail && has_recorded(tail->stretch, step); });
  const auto last_reply = std::ranges::find(told, Step::Type::reply, &Step::type);
  for (const Step& step : std::ranges::subrange(told.begin(), last_reply)) harvest.take(step);
  if (tail) harvest.take(tail->stretch, tail->from);
  for (const Step& step : std::ranges::subrange(last_reply, told.end())) harvest.take(step);

  harvest.finish();
  writer.commit();
  if (tail && !yield.met_unknown_format && harvest.bookmark().whole < harvest.bookmark().latest) {
    spool_transcript(engine.home(), haul.session, haul.transcript);
  }
  return yield;
}

}  // namespace sayso::capture
