#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <sstream>

#include "memory/entries.h"
#include "memory/export.h"
#include "recall/card.h"
#include "text/markdown.h"

namespace sayso::memory {
namespace {

using recall::Entry;
using text::escape_markdown;

std::string details(const Entry& entry) {
  const log::Statement& statement = entry.memory.statement;
  std::string facts =
      fmt::format("{}, {}", escape_markdown(entry.author), format_day(entry.memory.at()));
  if (entry.memory.pinned) facts += ", pinned";
  if (statement.valid_until) facts += ", until " + format_instant(*statement.valid_until);
  for (const Entry& rival : entry.rivals) {
    facts += fmt::format(", disputed by {} ({}, {})", rival.memory.id.short_hex(),
                         escape_markdown(rival.author), format_day(rival.memory.at()));
  }
  for (const std::string& doubt : entry.stale)
    facts += "; possibly stale: " + escape_markdown(doubt);
  if (!statement.subject.empty()) facts += "; subject: " + escape_markdown(statement.subject);
  for (const std::string& tag : statement.tags) facts += "; tag: " + escape_markdown(tag);
  for (const std::string& file : statement.files) facts += "; file: " + escape_markdown(file);
  const std::string& source = entry.memory.lead().origin.source;
  if (!source.empty()) facts += "; source: " + escape_markdown(source);
  return facts + "; id " + entry.memory.id.short_hex();
}

std::string item(const Entry& entry) {
  const log::Statement& statement = entry.memory.statement;
  const std::string speaker =
      statement.speaker.empty() ? "" : escape_markdown(statement.speaker) + ": ";
  std::string lines =
      fmt::format("- {}{} *({})*\n", speaker, escape_markdown(statement.text), details(entry));
  if (statement.body.empty()) return lines;
  // Indented as code, which nothing in it can end.
  std::istringstream body(statement.body);
  lines += '\n';
  for (std::string line; std::getline(body, line);) lines += "      " + line + '\n';
  return lines + '\n';
}

class Document {
 public:
  Document(Engine& engine, const Sink& sink) : engine_(engine), sink_(sink) {}

  void add_project(const ProjectId& project) {
    store::Selection selection{.projects = {project}, .live_at = engine_.now()};
    if (engine_.store().count_memories(selection) == 0) return;
    sink_(fmt::format("{}# {}\n", count_ == 0 ? "" : "\n",
                      escape_markdown(engine_.registry().name(project))));
    for (const log::Kind kind : log::kKinds) {
      selection.kind = kind;
      add_section(recall::heading_of(kind), selection);
    }
    add_section("Passages",
                {.projects = {project}, .live_at = engine_.now(), .form = belief::Form::passage});
  }

  [[nodiscard]] std::uint64_t count() const { return count_; }

 private:
  void add_section(std::string_view heading, const store::Selection& selection) {
    std::vector<belief::Memory> memories = engine_.store().memories(
        selection, store::Order::newest, std::numeric_limits<std::int64_t>::max());
    if (memories.empty()) return;
    sink_(fmt::format("\n## {}\n\n", heading));
    std::ranges::reverse(memories);
    for (belief::Memory& memory : memories) sink_(item(describe(engine_, std::move(memory))));
    count_ += memories.size();
  }

  Engine& engine_;
  const Sink& sink_;
  std::uint64_t count_ = 0;
};

}  // namespace

std::uint64_t export_markdown(Engine& engine, const Scope& scope, const Sink& sink) {
  const auto snapshot = engine.store().snapshot();
  Document document(engine, sink);
  for (const ProjectId& project : scope.visible) document.add_project(project);
  return document.count();
}

}  // namespace sayso::memory
