// split_prose: the seams that Markdown adds to those of plain text.
#include "convert/chunks.h"

#include <utility>

#include "convert/seams.h"
#include "extract/layout.h"
#include "text/characters.h"
#include "text/unicode.h"

namespace sayso::convert {
namespace {

/// The most bytes of headings in a row, with the white space after them, that are tied to the text.
constexpr std::size_t kLongestHeadings = kShortestChunk;

/// From the start of one view to the end of a later one. The first may be empty.
std::string_view joined(std::string_view first, std::string_view last) {
  return first.empty() ? last : std::string_view(first.data(), last.data() + last.size());
}

/// Takes a fenced block, or else one line, off `rest`, with the white space after it.
std::string_view take_block(std::string_view& rest) {
  const std::string_view all = rest;
  extract::Fences fences;
  do {
    fences.covers(extract::strip(extract::take_line(rest)));
  } while (fences.is_open() && !rest.empty());
  rest.remove_prefix(text::skip_characters(rest, 0, text::is_space));
  return all.substr(0, all.size() - rest.size());
}

std::string_view first_line(std::string_view block) {
  return extract::strip(extract::take_line(block));
}

}  // namespace

std::vector<Chunk> split_prose(std::string_view text) {
  text = text::trimmed(text);
  Seams seams(text);
  std::string_view headings;
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view block = take_block(rest);
    const std::string_view above = std::exchange(headings, {});
    if (const std::size_t level = extract::heading_level(first_line(block)); level > 0) {
      seams.open(block, level <= 2 ? Seam::section : Seam::subsection);
      headings = joined(above, block);
      if (headings.size() > kLongestHeadings) headings = block;
      if (headings.size() > kLongestHeadings) headings = {};
    } else if (extract::Fences().covers(first_line(block))) {
      // Where only one of the two is possible, whole code counts for more than its heading.
      const bool is_whole = seams.keep_whole(joined(above, block)) || seams.keep_whole(block);
      if (!is_whole && !above.empty()) seams.tie_to_next(above);
    } else if (!above.empty()) {
      seams.tie_to_next(above);
    }
  }
  return seams.chunks();
}

}  // namespace sayso::convert
