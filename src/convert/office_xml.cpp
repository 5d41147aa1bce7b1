#include "convert/office_xml.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <optional>
#include <utility>

#include "text/characters.h"

namespace sayso::convert {
namespace {

/// Of several in a row, only the widest is written.
enum class Gap : std::uint8_t { none, word, cell, line, page };
constexpr auto kGapTexts = std::to_array<std::string_view>({"", " ", " | ", "\n", "\n\n"});

struct Tag {
  std::string_view name;
  /// Both are set for an empty element.
  bool opens = false;
  bool closes = false;
};

/// `inside` is what stands between "<" and ">".
Tag tag_of(std::string_view inside) {
  const bool is_end = inside.starts_with('/');
  if (is_end) inside.remove_prefix(1);
  return {.name = inside.substr(0, inside.find_first_of(" \t\r\n/")),
          .opens = !is_end,
          .closes = is_end || inside.ends_with('/')};
}

bool holds_text(std::string_view name) {
  return name == "a:t" || name == "text:p" || name == "text:h";
}

Gap gap_after(std::string_view name, bool is_in_cell) {
  if (name == "p:sld" || name == "p:notes" || name == "draw:page" || name == "table:table")
    return Gap::page;
  if (name == "a:tr" || name == "table:table-row") return Gap::line;
  if (name == "a:tc" || name == "table:table-cell") return Gap::cell;
  if (name == "text:s" || name == "text:tab") return Gap::word;
  const bool ends_line = name == "a:p" || name == "a:br" || name == "text:p" || name == "text:h" ||
                         name == "text:line-break";
  if (!ends_line) return Gap::none;
  return is_in_cell ? Gap::word : Gap::line;
}

/// `name` is what stands between "&" and ";".
std::optional<char32_t> entity(std::string_view name) {
  constexpr auto kNamed = std::to_array<std::pair<std::string_view, char32_t>>(
      {{"amp", U'&'}, {"lt", U'<'}, {"gt", U'>'}, {"quot", U'"'}, {"apos", U'\''}});
  for (const auto& [known, code] : kNamed) {
    if (name == known) return code;
  }
  if (!name.starts_with('#')) return std::nullopt;
  const bool is_hex = name.starts_with("#x");
  name.remove_prefix(is_hex ? 2 : 1);
  std::uint32_t code = 0;
  std::from_chars(name.data(), name.data() + name.size(), code, is_hex ? 16 : 10);
  if (code == 0 || code > 0x10FFFF) return std::nullopt;
  return code;
}

void append_decoded(std::string& text, std::string_view escaped) {
  constexpr std::size_t kLongestEntity = 12;
  while (!escaped.empty()) {
    const std::size_t end =
        escaped.front() == '&' ? escaped.substr(0, kLongestEntity).find(';') : std::string::npos;
    const auto code = end == std::string::npos ? std::nullopt : entity(escaped.substr(1, end - 1));
    if (code) {
      text::append(text, *code);
    } else {
      text += escaped.front();
    }
    escaped.remove_prefix(code ? end + 1 : 1);
  }
}

/// Takes what comes before the next `mark` off `rest`, with that mark.
std::string_view take_until(std::string_view& rest, char mark) {
  const std::string_view taken = rest.substr(0, rest.find(mark));
  rest.remove_prefix(std::min(taken.size() + 1, rest.size()));
  return taken;
}

}  // namespace

std::string text_in_office_xml(std::string_view xml) {
  std::string text;
  Gap gap = Gap::none;
  int open_texts = 0;
  int open_cells = 0;
  while (!xml.empty()) {
    if (const std::string_view data = take_until(xml, '<'); open_texts > 0 && !data.empty()) {
      if (!text.empty()) text += kGapTexts.at(static_cast<std::size_t>(gap));
      gap = Gap::none;
      append_decoded(text, data);
    }
    const Tag tag = tag_of(take_until(xml, '>'));
    const int step = static_cast<int>(tag.opens) - static_cast<int>(tag.closes);
    const Gap after = gap_after(tag.name, open_cells > 0);
    if (holds_text(tag.name)) open_texts += step;
    if (after == Gap::cell) open_cells += step;
    if (tag.closes) gap = std::max(gap, after);
  }
  return text;
}

}  // namespace sayso::convert
