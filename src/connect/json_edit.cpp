#include "connect/json_edit.h"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace sayso::connect {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;

std::string splice(std::string_view document, std::size_t begin, std::size_t end,
                   std::string_view text) {
  return std::string(document).replace(begin, end - begin, text);
}

std::string_view space_before(std::string_view document, std::size_t position) {
  const std::size_t begin = document.find_last_not_of(kJsonSpace, position - 1) + 1;
  return document.substr(begin, position - begin);
}

std::string_view indent_at(std::string_view document, std::size_t position) {
  const std::size_t line_end = document.rfind('\n', position);
  const std::string_view line = document.substr(line_end == kNowhere ? 0 : line_end + 1);
  return line.substr(0, line.find_first_not_of(" \t"));
}

/// How a document is laid out, as its first member shows.
struct Style {
  explicit Style(std::string_view document) {
    if (document.find("\r\n") != kNowhere) line_end = "\r\n";
    const std::size_t opening = document.find_first_of("{[");
    const std::size_t first = document.find_first_not_of(kJsonSpace, opening + 1);
    if (document[first] == '}' || document[first] == ']') return;
    is_one_line = space_before(document, first).find('\n') == kNowhere;
    step = indent_at(document, first);
  }

  std::string line_end = "\n";
  std::string step = "  ";
  bool is_one_line = false;
};

std::string on_one_line(const std::optional<std::string>& key, const Json& child) {
  return (key ? Json(*key).dump() + ":" : "") + child.dump();
}

std::string on_lines(const std::optional<std::string>& key, const Json& child, const Style& style,
                     const std::string& indent) {
  std::string text = key ? Json(*key).dump() + ": " : "";
  // Tabs and line ends inside strings are escaped, so those that are left are layout.
  for (const char byte : child.dump(1, '\t')) {
    if (byte == '\n') {
      text += style.line_end + indent;
    } else if (byte == '\t') {
      text += style.step;
    } else {
      text += byte;
    }
  }
  return text;
}

std::string with_first_child(const JsonValue& container, const std::optional<std::string>& key,
                             const Json& child) {
  const Style style(container.document);
  const std::string outer(indent_at(container.document, container.begin));
  const std::string inner = outer + style.step;
  const std::string inside =
      style.is_one_line
          ? on_one_line(key, child)
          : style.line_end + inner + on_lines(key, child, style, inner) + style.line_end + outer;
  return splice(container.document, container.begin + 1, container.end - 1, inside);
}

}  // namespace

std::string with_text(const JsonValue& value, std::string_view text) {
  return splice(value.document, value.begin, value.end, text);
}

std::string with_child(const JsonValue& container, const std::optional<std::string>& key,
                       const Json& child) {
  const std::vector<JsonValue> siblings = container.children();
  if (siblings.empty()) return with_first_child(container, key, child);

  const std::string_view document = container.document;
  const JsonValue& last = siblings.back();
  const std::string gap(space_before(document, last.start));
  const std::string text =
      gap.find('\n') == kNowhere
          ? on_one_line(key, child)
          : on_lines(key, child, Style(document), std::string(indent_at(document, last.start)));
  return splice(document, last.end, last.end, "," + gap + text);
}

std::string without_child(const JsonValue& container, const JsonValue& child) {
  const std::string_view document = container.document;
  const std::vector<JsonValue> siblings = container.children();
  if (siblings.size() == 1) return splice(document, container.begin + 1, container.end - 1, "");

  const auto place = std::ranges::find(siblings, child.begin, &JsonValue::begin);
  if (place == siblings.begin()) return splice(document, child.start, std::next(place)->start, "");
  return splice(document, std::prev(place)->end, child.end, "");
}

}  // namespace sayso::connect
