#include "team/claim_line.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <optional>
#include <utility>
#include <vector>

#include "text/ascii.h"
#include "text/dates.h"
#include "text/markdown.h"
#include "text/unicode.h"
#include "text/word_list.h"

namespace sayso::team {
namespace {

// A claim's own asterisks are escaped, or else lie in a code span, which cannot end the line so.
constexpr std::string_view kOpening = " *(";
constexpr std::string_view kClosing = ")*";
constexpr text::WordList kNames{"subject folder file tag from until"};

struct Detail {
  std::string name;
  std::string value;
};

std::string write_value(std::string_view value) {
  std::string safe;
  for (const char letter : text::escape_markdown(value, text::CodeSpans::escaped)) {
    if (letter == ';') safe += '\\';
    safe += letter;
  }
  return safe;
}

std::string write_date(Instant instant) {
  const bool is_midnight = instant == std::chrono::floor<std::chrono::days>(instant);
  return is_midnight ? format_day(instant) : format_instant(instant);
}

/// At each semicolon that is not escaped. Other escapes stay.
std::vector<std::string> split_details(std::string_view list) {
  std::vector<std::string> parts(1);
  for (std::size_t at = 0; at < list.size(); ++at) {
    if (list[at] == ';') {
      parts.emplace_back();
      continue;
    }
    if (list[at] == '\\' && at + 1 < list.size()) {
      ++at;
      if (list[at] != ';') parts.back() += '\\';
    }
    parts.back() += list[at];
  }
  return parts;
}

/// None unless every part is one.
std::vector<Detail> read_details(std::string_view list) {
  std::vector<Detail> details;
  for (const std::string& part : split_details(list)) {
    const std::size_t colon = part.find(':');
    std::string name = text::ascii::lowered(text::trimmed(std::string_view(part).substr(0, colon)));
    if (colon == std::string::npos || !kNames.contains(name)) return {};
    details.push_back(
        {std::move(name), text::unescape_markdown(text::one_line(part.substr(colon + 1)))});
  }
  return details;
}

void apply_detail(const Detail& detail, log::Statement& statement) {
  const auto& [name, value] = detail;
  if (name == "subject") statement.subject = value;
  if (name == "folder") statement.folder = value.substr(0, value.find_last_not_of('/') + 1);
  if (name == "file") statement.files.push_back(value);
  if (name == "tag") statement.tags.push_back(value);
  if (name == "from") statement.valid_from = text::parse_instant(value);
  if (name == "until") statement.valid_until = text::parse_instant(value);
}

}  // namespace

std::string write_claim_line(const log::Statement& statement) {
  std::vector<std::string> details;
  const auto add = [&](std::string_view name, std::string_view value) {
    if (!value.empty()) details.push_back(fmt::format("{}: {}", name, write_value(value)));
  };
  add("subject", statement.subject);
  add("folder", statement.folder);
  for (const std::string& file : statement.files) add("file", file);
  for (const std::string& tag : statement.tags) add("tag", tag);
  if (statement.valid_from) add("from", write_date(*statement.valid_from));
  if (statement.valid_until) add("until", write_date(*statement.valid_until));

  std::string line = text::escape_markdown(statement.text);
  if (!details.empty()) line += fmt::format("{}{}{}", kOpening, fmt::join(details, "; "), kClosing);
  return line;
}

log::Statement read_claim_line(std::string_view line) {
  log::Statement statement;
  const std::size_t opening = line.rfind(kOpening);
  if (opening != std::string_view::npos && line.ends_with(kClosing)) {
    std::string_view list = line.substr(opening + kOpening.size());
    list.remove_suffix(kClosing.size());
    const std::vector<Detail> details = read_details(list);
    for (const Detail& detail : details) apply_detail(detail, statement);
    if (!details.empty()) line = line.substr(0, opening);
  }
  statement.text = text::unescape_markdown(line);
  return statement;
}

}  // namespace sayso::team
