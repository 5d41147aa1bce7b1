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

/// Entries of one form share a line or two, and taking one for an edit would lose the last.
bool keeps_most_of(std::string_view before, std::string_view after) {
  constexpr std::size_t kFewestLines = 3;
  const std::vector<std::string_view> new_lines = lines_of(after);
  const std::set<std::string_view> kept(new_lines.begin(), new_lines.end());
  std::size_t lines = 0;
  std::size_t bytes = 0;
  for (const std::string_view line : lines_of(before)) {
    if (!kept.contains(line)) continue;
    ++lines;
    bytes += line.size() + 1;
  }
  return lines >= kFewestLines && 3 * bytes >= 2 * before.size();
}

bool are_alike(const Part& one, const Part& other) {
  return one.speaker == other.speaker && one.text == other.text;
}

/// Whether a write that repeats only its first part says that anew, as a further "yes" does. It
/// does not if it gives another answer to the latest or to the very first turn.
bool opens_anew(const Parts& known, const Parts& sent) {
  const Part& first = sent.front();
  if (sent.size() == 1) return !are_alike(first, known.back());
  const auto latest =
      std::ranges::find(known.rbegin(), known.rend(), first.speaker, &Part::speaker);
  return !are_alike(first, *latest) && !are_alike(first, known.front());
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

  std::vector<bool> are_new;
  for (const Part& part : sent) are_new.push_back(unmatched[{part.speaker, part.text}]-- <= 0);
  if (std::ranges::count(are_new, false) == 1 && !are_new.front()) {
    are_new.front() = opens_anew(known, sent);
  }

  for (std::size_t at = 0; at < sent.size(); ++at) {
    if (!are_new[at]) continue;
    known.push_back(sent[at]);
    // The edited middle of a long turn has no label of its own.
    if (at == 0 || !are_new[at - 1])
      known.back().lead = std::string(kGap) + label_of(sent[at].speaker);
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
  const bool is_edit = after.starts_with(before) || keeps_most_of(before, after);
  return is_edit ? sent : appended(std::move(known), kGap, sent);
}

}  // namespace sayso::library
