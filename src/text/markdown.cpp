#include "text/markdown.h"

#include <algorithm>

#include "text/ascii.h"
#include "text/unicode.h"

namespace sayso::text {
namespace {

constexpr std::string_view kSpecial = "\\`<[]*_&~#|";

}  // namespace

std::string escape_markdown(std::string_view written, CodeSpans spans) {
  const std::string line = one_line(written);
  // Without a run of backticks or a lone one, every second backtick is sure to close a span.
  const bool keeps_spans = spans == CodeSpans::kept && std::ranges::count(line, '`') % 2 == 0 &&
                           line.find("``") == std::string::npos;
  std::string safe;
  bool in_span = false;
  for (const char letter : line) {
    if (letter == '`' && keeps_spans) {
      in_span = !in_span;
    } else if (!in_span && ascii::is_one_of(letter, kSpecial)) {
      safe += '\\';
    }
    safe += letter;
  }
  return safe;
}

std::string unescape_markdown(std::string_view line) {
  std::string written;
  for (std::size_t at = 0; at < line.size(); ++at) {
    const std::size_t span_end = line[at] == '`' ? line.find('`', at + 1) : std::string_view::npos;
    if (span_end != std::string_view::npos) {
      written += line.substr(at, span_end - at);
      at = span_end;
    } else if (line[at] == '\\' && ascii::is_one_of(ascii::peek(line, at + 1), kSpecial)) {
      ++at;
    }
    written += line[at];
  }
  return written;
}

}  // namespace sayso::text
