#include "capture/harvest.h"

#include <algorithm>
#include <span>
#include <utility>

#include "capture/said.h"
#include "extract/prose.h"
#include "memory/limits.h"
#include "memory/sources.h"
#include "text/unicode.h"

namespace sayso::capture {
namespace {

namespace source = memory::source;
using transcripts::Position;
using transcripts::Step;

/// What a prompt or reply has beyond this was pasted or generated, and is no reasoning.
constexpr std::size_t kTurnBytes = 64 * 1024;
constexpr std::size_t kHeadingBytes = 200;

}  // namespace

Harvest::Harvest(memory::Writer& writer, Meanings& meanings, const Session& session, Yield& yield)
    : writer_(writer),
      engine_(writer.engine()),
      session_(session),
      yield_(yield),
      scribe_(writer, meanings, session, yield),
      consent_(engine_.home(), engine_.settings(), session.place.folder),
      muted_(engine_.home()),
      wants_passages_(
          engine_.settings().keeps_passages(memory::scope_of(engine_, session.place).name)),
      loaded_(Bookmark::load(engine_.store(), session.host, session.id)),
      bookmark_(loaded_),
      at_(engine_.now()) {}

void Harvest::take(const Finding& finding) { scribe_.write_claim(finding, Heard::live, ""); }

void Harvest::take(const Step& step) { take(step, std::nullopt); }

void Harvest::take(const transcripts::Stretch& stretch, std::optional<Position> from) {
  const bool leaves_no_gap = from == bookmark_.whole;
  if (from == Position{0}) bookmark_.is_in_withheld_turn = false;
  auto first = stretch.steps.begin();
  // A turn that began out of sight may be a withheld one, and is left to the reading of the gap.
  if (!leaves_no_gap && from != bookmark_.latest && first != stretch.steps.end() &&
      muted_.has_any_on_day_of(first->at.value_or(at_))) {
    first = std::ranges::find(stretch.steps, Step::Type::prompt, &Step::type);
  }
  for (const Step& step : std::span(first, stretch.steps.end())) {
    const bool is_compaction = step.type == Step::Type::summary;
    yield_.met_compaction |= is_compaction;
    take(step,
         is_compaction && leaves_no_gap ? std::optional(++bookmark_.compactions) : std::nullopt);
  }
  yield_.met_unknown_format |= stretch.is_unknown_format;
  // What this release cannot read is left for one that can.
  if (leaves_no_gap && !stretch.is_unknown_format) bookmark_.whole = stretch.end;
  const bool is_catching_up = leaves_no_gap && from < bookmark_.latest;
  bookmark_.latest = is_catching_up ? std::max(bookmark_.latest, stretch.end) : stretch.end;
}

void Harvest::finish() {
  news_.add_reply(last_reply_);
  if (news_ != Digest{}) write_digest();
  if (bookmark_ != loaded_) bookmark_.save(writer_.transaction(), session_.host, session_.id);
}

void Harvest::take(const Step& step, std::optional<std::uint32_t> generation) {
  at_ = std::min(step.at.value_or(at_), engine_.now());
  branch_ = step.branch;
  if (step.type == Step::Type::prompt) bookmark_.is_in_withheld_turn = muted_.has(step.text, at_);
  if (bookmark_.is_in_withheld_turn || !consent_.covers(at_)) {
    bookmark_.withheld_at = std::min(at_, bookmark_.withheld_at.value_or(at_));
    return;
  }
  switch (step.type) {
    case Step::Type::prompt:
      take_prompt(step);
      break;
    case Step::Type::reply:
      take_reply(step);
      break;
    case Step::Type::summary:
      take_summary(step, generation);
      break;
    case Step::Type::edit:
      take_edit(step);
      break;
  }
}

void Harvest::take_prompt(const Step& step) {
  const std::vector<Finding> directives = directives_in(step.text, at_, session_.place.folder);
  for (const Finding& directive : directives) {
    scribe_.write_claim(directive, Heard::on_record, branch_);
  }
  if (!keeps_passages()) return;
  const std::string prose = cleaned(step, engine_.settings());
  const auto passage = take_turn(prose, source::kPrompt, "user");
  // In a digest, a directive would outlive its end or its undoing.
  if (!passage || !directives.empty()) return;
  news_.add_request(prose);
  if (!bookmark_.opening) bookmark_.opening = passage;
}

void Harvest::take_reply(const Step& step) {
  Reply reply = read_reply(cleaned(step, engine_.settings()), at_);
  for (const Finding& marker : reply.markers)
    scribe_.write_claim(marker, Heard::on_record, branch_);
  if (keeps_passages() && take_turn(reply.prose, source::kReply, "assistant")) {
    last_reply_ = std::move(reply.prose);
  }
}

void Harvest::take_summary(const Step& step, std::optional<std::uint32_t> generation) {
  const std::string summary = cleaned(step, engine_.settings());
  if (summary.empty() || !keeps_passages() ||
      bookmark_.withheld_at.value_or(Instant::max()) < at_) {
    return;
  }
  log::Origin origin = scribe_.origin(source::kCompaction, at_, branch_);
  origin.generation =
      generation.value_or(std::max(bookmark_.generation, bookmark_.compactions) + 1);
  // A hook is given the summary, and later meets it again in the transcript.
  const auto whole =
      log::hash<log::Digest>({"sayso summary", session_.id, text::comparable(summary)});
  const std::uint64_t passages_before = yield_.passages;
  std::uint32_t number = 0;
  for (const extract::Section& section : extract::split_sections(summary)) {
    for (const std::string_view piece : extract::split_passages(section.text)) {
      origin.source_key = log::hash<log::SourceKey>({whole.view(), log::encode(++number)});
      scribe_.write_passage({.text = std::string(piece),
                             .category = std::string(text::prefix(section.heading, kHeadingBytes))},
                            origin);
    }
  }
  if (yield_.passages > passages_before) {
    bookmark_.generation = std::max(bookmark_.generation, *origin.generation);
  }
}

void Harvest::take_edit(const Step& step) {
  const Path file = session_.place.folder / step.text;
  const auto path = scribe_.checkout().from_top(file);
  if (path && consent_.allows(file)) news_.add_file(*path);
}

std::optional<EventId> Harvest::take_turn(std::string_view prose, std::string_view source,
                                          const char* speaker) {
  log::Origin origin = scribe_.origin(source, at_, branch_);
  std::optional<EventId> first;
  bool is_whole = true;
  for (const std::string_view piece : extract::split_passages(text::prefix(prose, kTurnBytes))) {
    // Not by session: a fork copies its history, and the same words twice are no further evidence.
    origin.source_key = log::hash<log::SourceKey>({"sayso turn", speaker, piece});
    const auto id = scribe_.write_passage({.text = std::string(piece), .speaker = speaker}, origin);
    is_whole &= id.has_value();
    if (!first) first = id;
  }
  return is_whole ? first : std::nullopt;
}

bool Harvest::keeps_passages() const {
  return wants_passages_ && at_ >= memory::oldest_passage_kept(engine_.settings(), engine_.now());
}

void Harvest::write_digest() {
  log::Origin origin = scribe_.origin(source::kDigest, at_, branch_);
  origin.source_key = log::hash<log::SourceKey>({"sayso digest", session_.host, session_.id});
  Digest before;
  if (const auto earlier = scribe_.find(*origin.source_key)) {
    before = Digest(earlier->statement);
  } else if (const auto opening =
                 loaded_.opening ? engine_.store().memory(*loaded_.opening) : std::nullopt) {
    before.add_request(opening->statement.text);
  }
  Digest digest = before;
  digest.add(news_);
  if (!digest.is_worth_keeping()) return;
  bookmark_.opening.reset();
  if (digest != before) scribe_.rewrite_digest(digest.statement(), std::move(origin));
}

}  // namespace sayso::capture
