#include "mcp/show.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "graph/notation.h"
#include "recall/block.h"
#include "recall/excerpt.h"
#include "text/unicode.h"

namespace sayso::mcp {
namespace {

using recall::Entry;

constexpr std::size_t kPreviewBytes = 400;
/// Claude Code swaps a result of much more than this for a preview.
constexpr std::size_t kDetailBytes = 30'000;
constexpr std::size_t kCategoriesBytes = 1000;

std::string fact(std::string_view label, std::string_view value) {
  return value.empty() ? "" : fmt::format("{}: {}\n", label, value);
}

std::string facts_of(const Entry& entry) {
  const log::Statement& statement = entry.memory.statement;
  const log::Origin& origin = entry.memory.lead().origin;
  std::string facts =
      fmt::format("A {}, {}.\n", entry.memory.kind_name(), belief::name_of(entry.status));
  for (const std::string& file : statement.files) facts += fact("File", file);
  for (const std::string& tag : statement.tags) facts += fact("Tag", tag);
  facts += fact("Category", statement.category) + fact("Folder", statement.folder) +
           fact("Source", origin.source) + fact("Branch", origin.branch) +
           fact("Session", origin.session);
  for (const std::string& line : graph::given_by(statement)) facts += fact("Graph", line);
  facts += fact("Commit", origin.commit);
  for (const EventId& basis : entry.memory.lead().rests_on)
    facts += fact("Rests on", "#" + basis.short_hex());
  if (origin.generation) facts += fact("Compaction", std::to_string(*origin.generation));
  return recall::defuse(facts);
}

}  // namespace

std::string show(const Entry& entry) {
  return recall::format_entry(entry, {.text_bytes = kPreviewBytes}).text;
}

std::string show(const memory::Weighed& result, std::string_view query) {
  Entry entry = result.entry;
  log::Statement& statement = entry.memory.statement;
  statement.text = recall::excerpt(statement.text, query, kPreviewBytes);

  std::vector<std::string> notes;
  if (!statement.category.empty()) notes.push_back("under " + statement.category);
  if (const auto generation = entry.memory.lead().origin.generation) {
    notes.push_back(fmt::format("compaction {}", *generation));
  }
  if (!result.repeats.empty()) {
    notes.push_back(fmt::format("{} more like it", result.repeats.size()));
  }
  if (notes.empty()) return show(entry);
  return show(entry) + recall::defuse(fmt::format("  ({})\n", fmt::join(notes, ", ")));
}

std::string show(const memory::Detail& detail) {
  const belief::Memory& memory = detail.entry.memory;
  if (memory.forgotten) return "#" + memory.id.short_hex() + " was forgotten.";

  std::string reply = recall::format_entry(detail.entry, {.text_bytes = kDetailBytes}).text +
                      facts_of(detail.entry) + quote(memory.statement.body);
  for (const Entry& version : detail.history) {
    if (version.memory.id == memory.id || version.memory.forgotten) continue;
    reply += fmt::format("Version, {}: {}", belief::name_of(version.status), show(version));
  }
  for (const Entry& passage : detail.before) reply += "Before: " + show(passage);
  for (const Entry& passage : detail.after) reply += "After: " + show(passage);
  return reply;
}

std::string show(const std::vector<memory::Category>& categories) {
  std::string names;
  for (const memory::Category& category : categories) {
    if (names.size() + category.name.size() > kCategoriesBytes) {
      names += "; …";
      break;
    }
    names += (names.empty() ? "" : "; ") + category.name;
  }
  return recall::defuse(fact("Categories", names));
}

std::string quote(std::string_view text) {
  if (text.ends_with('\n')) text.remove_suffix(1);
  if (text.empty()) return "";
  const std::string_view shown = text::prefix(text, kDetailBytes);
  std::string quoted = "> ";
  for (const char letter : shown) quoted += letter == '\n' ? "\n> " : std::string(1, letter);
  return recall::defuse(quoted + (shown.size() < text.size() ? "…\n" : "\n"));
}

}  // namespace sayso::mcp
