// without_injected: what sayso and the hosts put into a conversation, which nobody there said.
#include <algorithm>
#include <array>
#include <optional>

#include "extract/layout.h"
#include "extract/prose.h"
#include "text/ascii.h"

namespace sayso::extract {
namespace {

namespace ascii = text::ascii;

constexpr std::string_view kOwnTag = "sayso-";

/// One that ends in "-" stands for all names that start so.
constexpr auto kHostTags = std::to_array<std::string_view>(
    {"system-reminder",   "system_reminder",     "task-notification",       "local-command-",
     "command-name",      "command-message",     "user-prompt-submit-hook", "bash-stdout",
     "bash-stderr",       "ide_opened_file",     "ide_selection",           "ide_diagnostics",
     "hook_context",      "session_context",     "untrusted_context",       "environment_context",
     "user_instructions", "skills_instructions", "subagent_notification",   "turn_aborted",
     "supermemory",       "supermemory-"});

struct Angles {
  std::string_view opening;
  std::string_view closing;
};

/// As written, and as XML and JSON escape them.
constexpr auto kAngles =
    std::to_array<Angles>({{"<", ">"}, {"&lt;", "&gt;"}, {R"(\u003c)", R"(\u003e)"}});

constexpr std::size_t kLongestTag = 400;
constexpr std::size_t kLongestAttribution = 240;

bool starts_with_name(std::string_view text, std::string_view name) {
  return text.starts_with(name) &&
         (name.ends_with('-') || ascii::is_one_of(ascii::peek(text, name.size()), R"( >&\)"));
}

bool starts_with_day(std::string_view text) {
  constexpr std::string_view kShape = "0000-00-00";
  return std::ranges::equal(text.substr(0, kShape.size()), kShape, {},
                            [](char c) { return ascii::is_digit(c) ? '0' : c; });
}

/// "- [user, 2026-03-01, #3fa91c07] text".
bool is_entry(std::string_view line) {
  constexpr std::string_view kDispute = "disputed by ";
  line = without_bullet(line);
  if (line.starts_with(kDispute)) line.remove_prefix(kDispute.size());
  if (!line.starts_with('[')) return false;
  const std::size_t end = line.substr(0, kLongestAttribution).find(']');
  if (end == kNowhere || ascii::peek(line, end + 1) != ' ') return false;
  for (std::size_t at = line.find(", "); at < end; at = line.find(", ", at + 1)) {
    if (starts_with_day(line.substr(at + 2))) return true;
  }
  return false;
}

/// Takes the first line off `rest`, and gives it stripped and out of its block quote.
std::string_view take_content(std::string_view& rest) {
  const std::string_view line = strip(take_line(rest));
  return line.starts_with("> ") ? strip(line.substr(2)) : line;
}

/// Whether the first line is an entry, or one of those that stand around entries.
bool opens_with_pushed_line(std::string_view text) {
  const std::string_view line = take_content(text);
  if (line.starts_with("<sayso-") || line.starts_with("</sayso-")) {
    return line.find('>') == line.size() - 1;
  }
  if (line.ends_with(", with who said so:")) {
    const std::string_view entry_or_heading = take_content(text);
    if (is_entry(entry_or_heading) || is_entry(take_content(text))) return true;
  }
  const std::string_view after_count = line.substr(ascii::skip(line, 0, ascii::is_digit));
  return is_entry(line) || after_count == " more are saved; sayso's search finds them.";
}

/// In a block of sayso's, a preface or a heading stands alone between entries and their details.
bool is_pushed_body(std::string_view body) {
  bool follows_prose = false;
  while (!body.empty()) {
    const bool is_pushed = opens_with_pushed_line(body);
    const std::string_view line = take_content(body);
    if (line.empty()) continue;
    const bool is_prose = !is_pushed && !line.starts_with('|');
    if (is_prose && follows_prose) return false;
    follows_prose = is_prose;
  }
  return true;
}

struct Tag {
  std::size_t begin = 0;
  std::size_t end = 0;
};

std::optional<Tag> tag_at(std::string_view text, std::size_t at, const Angles& angles) {
  const std::size_t angle = text.substr(at, kLongestTag).find(angles.closing);
  if (angle == kNowhere) return std::nullopt;
  return Tag{at, at + angle + angles.closing.size()};
}

/// Whether a sentence has it as a word: after other words and a space, or between marks.
bool is_mentioned(std::string_view text, Tag tag) {
  const std::size_t last = text.substr(0, tag.begin).find_last_not_of(" \t");
  if (last == kNowhere || text[last] == '\n') return false;
  const char next = ascii::peek(text, tag.end);
  if (last + 1 < tag.begin) return next != '<';
  return ascii::is_one_of(text[last], R"(`"'(*)") && ascii::is_one_of(next, R"(`"')*)");
}

bool opens_block(std::string_view text, Tag tag) {
  const std::string_view after = text.substr(tag.end);
  if (ascii::peek(text, tag.begin - 1) == '`') return false;
  if (after.starts_with('\n') || after.starts_with('\r') || after.starts_with(R"(\n)")) return true;
  // What a program printed may start in any way.
  const bool wraps_output = contains(text.substr(tag.begin, tag.end - tag.begin), "-std");
  const bool is_subject =
      !wraps_output && after.starts_with(' ') && ascii::is_lower(ascii::peek(after, 1));
  return !is_subject && !is_mentioned(text, tag);
}

std::optional<Tag> closing_tag(std::string_view text, std::size_t from, const Angles& angles,
                               std::string_view name) {
  const std::string start = std::string(angles.opening).append("/").append(name);
  for (auto at = text.find(start, from); at != kNowhere; at = text.find(start, at + 1)) {
    const auto tag = tag_at(text, at, angles);
    if (tag && !is_mentioned(text, *tag)) return tag;
  }
  return std::nullopt;
}

/// Finds where blocks end, and never searches the same text in vain twice.
class Blocks {
 public:
  explicit Blocks(std::string_view text) : text_(text) {}

  /// The end of the one that opens at `at`, or `at` if none does.
  std::size_t end_of(std::size_t at) {
    for (std::size_t style = 0; style < kAngles.size(); ++style) {
      const Angles& angles = kAngles.at(style);
      if (!text_.substr(at).starts_with(angles.opening)) continue;
      const std::string_view rest = text_.substr(at + angles.opening.size());
      const auto* host_tag = std::ranges::find_if(
          kHostTags, [rest](std::string_view name) { return starts_with_name(rest, name); });
      if (host_tag == kHostTags.end() && !rest.starts_with(kOwnTag)) break;
      const auto opening = tag_at(text_, at, angles);
      if (!opening || !opens_block(text_, *opening)) break;
      if (host_tag == kHostTags.end()) return end_of_own(*opening, angles);
      bool& is_unclosed =
          unclosed_.at(style).at(static_cast<std::size_t>(host_tag - kHostTags.begin()));
      if (is_unclosed) break;
      if (const auto closing = closing_tag(text_, opening->end, angles, *host_tag))
        return closing->end;
      is_unclosed = true;
    }
    return at;
  }

 private:
  /// sayso's blocks never nest.
  [[nodiscard]] std::size_t end_of_own(Tag opening, const Angles& angles) const {
    const std::size_t next =
        text_.find(std::string(angles.opening).append(kOwnTag), opening.begin + 1);
    const auto closing = closing_tag(text_.substr(0, next), opening.end, angles, kOwnTag);
    const bool is_block =
        closing && is_pushed_body(text_.substr(opening.end, closing->begin - opening.end));
    return is_block ? closing->end : opening.begin;
  }

  std::string_view text_;
  std::array<std::array<bool, kHostTags.size()>, kAngles.size()> unclosed_{};
};

std::string without_blocks(std::string_view text) {
  Blocks blocks(text);
  std::string kept;
  std::size_t copied = 0;
  const auto is_plain = [](char c) { return c != '<' && c != '&' && c != '\\'; };
  for (std::size_t at = ascii::skip(text, 0, is_plain); at < text.size();) {
    const std::size_t end = blocks.end_of(at);
    if (end > at) {
      kept += text.substr(copied, at - copied);
      const bool opens_line = kept.empty() || kept.back() == '\n';
      copied = opens_line ? ascii::skip(text, end, ascii::is_space) : end;
    }
    at = ascii::skip(text, std::max(at + 1, end), is_plain);
  }
  return kept.append(text.substr(copied));
}

}  // namespace

std::string without_injected(std::string_view text) {
  const std::string outside = without_blocks(text);
  std::string kept;
  kept.reserve(outside.size());
  for (std::string_view rest = outside; !rest.empty();) {
    const bool is_pushed = opens_with_pushed_line(rest);
    const std::string_view line = take_line(rest);
    if (!is_pushed) kept += line;
  }
  return kept;
}

}  // namespace sayso::extract
