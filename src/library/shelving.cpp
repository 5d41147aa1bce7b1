#include "library/shelving.h"

#include <map>

#include "library/grounds.h"
#include "library/records.h"
#include "memory/remember.h"
#include "text/budget.h"
#include "text/unicode.h"

namespace sayso::library {
namespace {

constexpr std::size_t kTitleBytes = 80;

/// Nothing if the user has purged its words.
std::optional<EventId> write_passage(memory::Writer& writer, const Document& document,
                                     const Part& part) {
  const log::Document& details = document.details;
  const memory::CleanDraft draft(
      {.form = belief::Form::passage,
       .statement = {.text = part.text, .thread = document.id.hex(), .speaker = part.speaker},
       .origin = {.at = details.date,
                  .agent = std::string(kAgent),
                  .source = details.url.empty() ? details.file : details.url}},
      writer.engine().settings());
  const memory::Written written = memory::write(writer, document.project, draft, kTextChannel);
  return written.outcome == memory::Outcome::purged ? std::nullopt : std::optional(written.id);
}

}  // namespace

void shelve(memory::Writer& writer, Document& document) {
  // The title may be the very words that were purged.
  if (writer.transaction().was_erased(document.project, document.title) ||
      (document.details.pieces.empty() && !document.details.is_unread)) {
    document.title.clear();
  }
  document.record = put_record(writer, document.project, document.record,
                               {.statement = {.text = document.title,
                                              .subject_key = document.handle,
                                              .metadata = document.metadata,
                                              .document = document.details},
                                .origin = {.source_key = document.id}});
}

bool set_parts(memory::Writer& writer, Document& document, const std::vector<Chunk>& chunks,
               const Parts& parts) {
  using Words = std::pair<std::string_view, std::string_view>;
  std::multimap<Words, EventId> spare;
  for (const auto& [passage, position] : chunks) {
    spare.emplace(Words{passage.statement.speaker, passage.statement.text}, passage.id);
  }

  std::vector<EventId> added;
  document.details.pieces.clear();
  for (const Part& part : parts) {
    const Words words{part.speaker, part.text};
    if (const auto same = spare.lower_bound(words); same != spare.end() && same->first == words) {
      document.details.pieces.push_back({spare.extract(same).mapped(), part.lead});
    } else if (const auto passage = write_passage(writer, document, part)) {
      document.details.pieces.push_back({*passage, part.lead});
      added.push_back(*passage);
    }
  }

  std::vector<EventId> gone;
  for (const auto& [words, passage] : spare) gone.push_back(passage);
  carry_verdicts_over(writer, document, gone, added);
  erase_passages(writer, document.project, gone);
  return !added.empty();
}

std::string title_of(const Parts& parts) {
  if (parts.empty()) return "";
  std::string_view line = parts.front().text;
  line = line.substr(0, line.find('\n'));
  line.remove_prefix(std::min(line.size(), line.find_first_not_of("# ")));
  return text::shorten(text::one_line(line), kTitleBytes);
}

store::Job next_job(memory::Writer& writer, const Document& document, store::Stage stage) {
  const auto unfinished = writer.engine().store().queue().find(document.project, document.id);
  return {.project = document.project,
          .document = document.id,
          .stage = stage,
          .read_through =
              unfinished ? unfinished->read_through
                         : writer.transaction().latest_clock(log::horizon(writer.engine().now()))};
}

}  // namespace sayso::library
