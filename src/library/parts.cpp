#include "library/parts.h"

#include <algorithm>
#include <cstring>
#include <map>
#include <set>

#include "extract/prose.h"
#include "text/ascii.h"
#include "text/unicode.h"

namespace sayso::library {
namespace {

namespace ascii = text::ascii;

constexpr std::string_view kGap = "\n\n";

std::string label_of(const std::string& role) {
  if (role == "user") return "User: ";
  if (role == "assistant") return "Assistant: ";
  return role == "tool" ? "Tool: " : "System: ";
}

std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
    end = std::min(text.find('\n', start), text.size());
    const std::string_view line = text::trimmed(text.substr(start, end - start));
    if (!line.empty()) lines.push_back(line);
  }
  return lines;
}

/// Whether the lines are a run of the text's own, as after a retry.
bool has_run(const std::string& text, const std::string& lines) {
  const std::string all = "\n" + text + "\n";
  const std::string run = "\n" + lines + "\n";
  // Unlike `find`, it takes linear time on any text.
  return ::memmem(all.data(), all.size(), run.data(), run.size()) != nullptr;
}

bool keeps_half_of(std::string_view before, std::string_view after) {
  const std::vector<std::string_view> old_lines = lines_of(before);
  const std::vector<std::string_view> new_lines = lines_of(after);
  const std::set<std::string_view> kept(new_lines.begin(), new_lines.end());
  const auto count =
      std::ranges::count_if(old_lines, [&](std::string_view line) { return kept.contains(line); });
  return 2 * count >= std::ssize(old_lines);
}

Parts appended(Parts known, std::string_view lead, Parts more) {
  more.front().lead = lead;
  std::ranges::move(more, std::back_inserter(known));
  return known;
}

}  // namespace

std::string text_of(const Parts& parts) {
  std::string text;
  for (const Part& part : parts) text.append(part.lead).append(part.text);
  return std::string(text::trimmed(text));
}

Parts parts_of(std::vector<convert::Chunk> chunks) {
  Parts parts;
  for (auto& [lead, text] : chunks) parts.push_back({std::move(lead), std::move(text)});
  return parts;
}

Parts parts_of(const std::vector<extract::Turn>& turns, text::CleanOptions options) {
  Parts parts;
  for (const auto& [role, said] : turns) {
    Parts turn =
        parts_of(convert::split_prose(text::clean(extract::without_injected(said), options).text));
    if (turn.empty()) continue;
    for (Part& part : turn) part.speaker = role;
    parts = appended(std::move(parts), std::string(kGap) + label_of(role), std::move(turn));
  }
  return parts;
}

Parts continued(Parts known, const Parts& sent) {
  std::map<std::pair<std::string, std::string>, int> unmatched;
  for (const Part& part : known) ++unmatched[{part.speaker, part.text}];

  bool follows_on = false;
  for (const Part& part : sent) {
    const bool is_new = unmatched[{part.speaker, part.text}]-- <= 0;
    if (is_new) known.push_back(part);
    // The edited middle of a long turn has no label of its own.
    if (is_new && !follows_on) known.back().lead = std::string(kGap) + label_of(part.speaker);
    follows_on = is_new;
  }
  return known;
}

Parts extended(Parts known, const Parts& sent) {
  if (known.empty()) return sent;
  const std::string before = text_of(known);
  const std::string after = text_of(sent);
  if (after.empty() || has_run(before, after)) return known;

  // The chunks that it has stay as they are, and so do their facts.
  if (after.starts_with(before) && ascii::is_space(ascii::peek(after, before.size()))) {
    const std::string_view rest = std::string_view(after).substr(before.size());
    const std::size_t start = ascii::skip(rest, 0, ascii::is_space);
    return appended(std::move(known), rest.substr(0, start),
                    parts_of(convert::split_prose(rest.substr(start))));
  }
  const bool is_edit = after.starts_with(before) || keeps_half_of(before, after);
  return is_edit ? sent : appended(std::move(known), kGap, sent);
}

}  // namespace sayso::library
