#include "cli/show.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/terminal.h"
#include "text/budget.h"
#include "text/unicode.h"

namespace sayso::cli {
namespace {

using belief::Status;
using recall::Entry;

constexpr std::size_t kLineBytes = 300;

std::string line(const Entry& entry, bool with_project) {
  const belief::Memory& memory = entry.memory;
  const log::Statement& statement = memory.statement;
  std::string facts =
      fmt::format("{}, {}, {}", memory.kind_name(), entry.author, format_day(memory.at()));
  if (with_project || entry.is_global) facts += ", " + entry.project;

  std::string marks = memory.pinned ? " " + paint(Tone::cyan, "pinned") : "";
  if (entry.status != Status::current)
    marks += " " + paint(Tone::red, belief::name_of(entry.status));
  return fmt::format("{}  {}{}{}  {}{}\n", paint(Tone::yellow, memory.id.short_hex()),
                     statement.speaker.empty() ? "" : statement.speaker + ": ",
                     recall::subject_label(statement),
                     text::shorten(text::one_line(statement.text), kLineBytes),
                     paint(Tone::dim, "(" + facts + ")"), marks);
}

std::string optional_instant(const std::optional<Instant>& instant) {
  return instant ? format_instant(*instant) : "";
}

std::string attestation_line(const memory::Attested& attested) {
  const belief::Attestation& attestation = attested.attestation;
  std::string text =
      fmt::format("  {}  {}", format_instant(attestation.position.at), attested.author);
  if (!attestation.origin.source.empty()) text += ", from " + attestation.origin.source;
  if (!attestation.origin.ref.empty()) text += ", ref " + text::one_line(attestation.origin.ref);
  if (!attestation.body.empty()) text += ", with the body: " + text::one_line(attestation.body);
  return text + "\n";
}

std::string heading(std::string_view title) { return "\n" + paint(Tone::bold, title) + "\n"; }

}  // namespace

std::string show(const Entry& entry, bool with_project) {
  std::string lines = line(entry, with_project);
  for (const Entry& rival : entry.rivals) lines += "          against " + line(rival, with_project);
  return lines;
}

std::string show(const memory::Detail& detail) {
  const belief::Memory& memory = detail.entry.memory;
  const log::Statement& statement = memory.statement;
  std::string text = paint(Tone::bold, statement.text) + "\n";
  if (!statement.body.empty()) text += "\n" + statement.body + "\n";

  text += "\n" + field("id", memory.id.hex()) + field("kind", memory.kind_name()) +
          field("status", fmt::format("{}{}", belief::name_of(detail.entry.status),
                                      memory.pinned ? ", pinned" : "")) +
          field("challenges", memory.challenges ? memory.challenges->short_hex() : "") +
          field("project", detail.entry.project) + field("subject", statement.subject) +
          field("tags", fmt::format("{}", fmt::join(statement.tags, ", "))) +
          field("files", fmt::format("{}", fmt::join(statement.files, ", "))) +
          field("valid from", optional_instant(statement.valid_from)) +
          field("valid until", optional_instant(statement.valid_until)) +
          field("thread", statement.thread) + field("speaker", statement.speaker);

  text += heading("Said by");
  for (const memory::Attested& attested : detail.attestations) text += attestation_line(attested);
  if (!detail.entry.rivals.empty()) text += heading("Disputed by");
  for (const Entry& rival : detail.entry.rivals) text += "  " + line(rival, false);
  if (!detail.history.empty()) text += heading("History");
  for (const Entry& version : detail.history) text += "  " + line(version, false);
  return text;
}

std::string explain(std::span<const memory::Weighed> weighed) {
  std::string text = heading("Why");
  if (weighed.empty()) text += "  No live memory came near.\n";
  for (const memory::Weighed& each : weighed) {
    text +=
        (each.chosen ? paint(Tone::green, "+ ") : paint(Tone::red, "- ")) + line(each.entry, false);
    text += fmt::format("    {}: {}\n", each.chosen ? "chosen" : "not chosen", each.reason);
    if (!each.relevance) continue;
    std::string figures = fmt::format("relevance {:.2f}", *each.relevance);
    for (const recall::Signal& signal : each.signals) {
      figures += fmt::format(", {} {:.2f}", signal.name, signal.value);
    }
    if (!each.matched.empty()) figures += fmt::format("; has {}", fmt::join(each.matched, ", "));
    text += "    " + paint(Tone::dim, figures) + "\n";
  }
  return text;
}

std::string field(std::string_view label, std::string_view value) {
  if (value.empty()) return "";
  return fmt::format("{}{}\n", paint(Tone::dim, fmt::format("{:<13}", label)), value);
}

}  // namespace sayso::cli
