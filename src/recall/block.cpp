#include "recall/block.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <sstream>

#include "text/ascii.h"
#include "text/budget.h"
#include "text/unicode.h"

namespace sayso::recall {
namespace {

constexpr std::size_t kMostRivals = 2;
constexpr std::size_t kShortestUsefulText = 60;
constexpr std::size_t kLabelBytes = 60;
constexpr std::size_t kDoubtBytes = 120;
constexpr std::size_t kDetailLineBytes = 420;

/// Whether what follows a "<" makes it a closing tag, or a tag that sayso or a host gives meaning
/// to. `Vec<T>` and `cmd </dev/null` are neither.
bool is_dangerous_tag(std::string_view after) {
  std::string tag = text::ascii::lowered(after.substr(0, 64));
  std::erase(tag, ' ');
  const bool closes = tag.starts_with('/');
  const std::string_view name = std::string_view(tag).substr(closes ? 1 : 0);
  if (name.starts_with("sayso") || name.starts_with("system")) return true;
  const std::size_t end = name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-:");
  return closes && end != std::string_view::npos && name[end] == '>';
}

std::string label(std::string_view name, std::size_t bytes = kLabelBytes) {
  std::string safe(text::prefix(text::one_line(name), bytes));
  std::erase_if(safe, [](char letter) { return letter == '[' || letter == ']'; });
  return safe;
}

std::string attribution(const Entry& entry, bool with_id) {
  const log::Statement& statement = entry.memory.statement;
  std::string said = label(entry.author);
  if (!statement.speaker.empty()) said += " quoting " + label(statement.speaker);
  said += ", " + format_day(entry.memory.at());
  if (statement.valid_until) said += ", until " + format_instant(*statement.valid_until);
  if (statement.text.find(statement.folder) == std::string::npos)
    said += ", only in " + label(statement.folder);
  if (entry.is_global) said += ", global";
  if (entry.doubted_by) said += ", perhaps outdated by #" + entry.doubted_by->short_hex();
  if (!entry.stale.empty()) said += ", possibly stale: " + label(entry.stale.front(), kDoubtBytes);
  if (with_id) said += ", #" + entry.memory.id.short_hex();
  return said;
}

void add_line(Block& block, std::string_view opening, const Entry& entry, LineStyle style) {
  const log::Statement& statement = entry.memory.statement;
  const std::string whole = text::one_line(statement.text);
  std::string shown = text::shorten(whole, style.text_bytes);
  const bool has_more = shown != whole || !statement.body.empty();
  block.text +=
      defuse(fmt::format("{} [{}] {}{}\n", opening, attribution(entry, style.always_id || has_more),
                         subject_label(statement), shown));
  block.items.push_back({entry, std::move(shown)});
}

/// One more than the estimate, since pieces that are rounded apart may cost more when joined.
std::size_t tokens_of(std::string_view piece) { return text::estimate_tokens(piece) + 1; }

/// The entry at the greatest length that fits, or an empty block.
Block fit(const Entry& entry, Budget budget) {
  for (std::size_t bytes = budget.bytes; bytes >= kShortestUsefulText; bytes -= bytes / 8) {
    Block lines = format_entry(entry, {.text_bytes = bytes});
    if (budget.holds(lines.text)) return lines;
  }
  return {};
}

std::string opening(Frame frame) {
  return fmt::format("<sayso-{}>\n{}\n", frame.name, frame.preface);
}

std::string closing(Frame frame) { return fmt::format("</sayso-{}>", frame.name); }

}  // namespace

bool Budget::holds(std::string_view text) const {
  return text.size() <= bytes && tokens_of(text) <= tokens;
}

void Budget::spend(std::string_view text) {
  tokens -= std::min(tokens, tokens_of(text));
  bytes -= std::min(bytes, text.size());
}

Block format_entry(const Entry& entry, LineStyle style) {
  Block block;
  add_line(block, "-", entry, style);
  for (const Entry& rival :
       std::span(entry.rivals).first(std::min(kMostRivals, entry.rivals.size()))) {
    add_line(block, "  disputed by", rival, style);
  }
  return block;
}

std::string defuse(std::string_view text) {
  std::string safe;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '<' && is_dangerous_tag(text.substr(at + 1))) {
      safe += "‹";
    } else {
      safe += text[at];
    }
  }
  return safe;
}

Block pack_recall(std::span<const Entry> entries, std::size_t most_items, Budget budget,
                  Frame frame) {
  Block block{.text = opening(frame)};
  budget.spend(block.text);
  budget.spend(closing(frame));

  std::size_t left = entries.size();
  for (const Entry& entry : entries) {
    const Budget share{budget.tokens / left, budget.bytes / left};
    --left;
    if (shows(block, entry.memory.id)) continue;
    Block lines = fit(entry, share);
    // When there is too little to share, the better entries take it.
    if (lines.items.empty()) lines = fit(entry, budget);
    if (!block.items.empty() && block.items.size() + lines.items.size() > most_items) continue;
    budget.spend(lines.text);
    append(block, std::move(lines));
  }
  if (block.items.empty()) return {};
  block.text += closing(frame);
  return block;
}

Block pack_in_detail(const Entry& entry, std::string_view detail, Budget budget, Frame frame) {
  Block block = pack_recall({&entry, 1}, 1, budget, frame);
  if (block.items.empty()) return block;
  budget.spend(block.text);
  std::istringstream lines{std::string(detail)};
  for (std::string line; std::getline(lines, line);) {
    // The bar keeps a line of the detail from passing for an entry.
    const std::string shown = defuse("  | " + text::shorten(line, kDetailLineBytes) + "\n");
    if (!budget.holds(shown)) break;
    budget.spend(shown);
    block.text.insert(block.text.size() - closing(frame).size(), shown);
  }
  return block;
}

bool shows(const Block& block, const EventId& id) {
  return std::ranges::any_of(block.items,
                             [&](const Shown& item) { return item.entry.memory.id == id; });
}

void append(Block& block, Block more) {
  block.text += more.text;
  std::ranges::move(more.items, std::back_inserter(block.items));
}

}  // namespace sayso::recall
