#include "graph/notation.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>
#include <sstream>
#include <vector>

#include "base/error.h"
#include "graph/names.h"
#include "text/ascii.h"
#include "text/characters.h"
#include "text/unicode.h"

namespace sayso::graph {
namespace {

bool can_be_type(std::string_view word) {
  const auto is_part = [](char32_t code) {
    return text::is_letter(code) || text::is_digit(code) || text::is_mark(code) || code == U'_' ||
           code == U'-' || code == U' ';
  };
  return word.empty() || (text::is_letter(text::character_at(word, 0).code) &&
                          text::skip_characters(word, 0, is_part) == word.size());
}

bool is_arrow(std::string_view word) {
  return word.size() > 3 && word.starts_with('-') && word.ends_with("->");
}

}  // namespace

log::Mention parse_mention(std::string_view written) {
  log::Mention mention{.name = text::one_line(written)};
  const std::size_t colon = mention.name.rfind(':');
  if (colon != std::string::npos && text::ascii::peek(mention.name, colon - 1) != ':') {
    const std::string type = text::one_line(mention.name.substr(colon + 1));
    if (can_be_type(type)) mention = {text::one_line(mention.name.substr(0, colon)), type};
  }
  if (mention.name.empty()) {
    throw Error(Failure::usage, "an entity has no name", "write NAME or NAME:TYPE");
  }
  return mention;
}

log::Edge parse_edge(std::string_view written) {
  std::istringstream line(text::one_line(written));
  const std::vector<std::string> words(std::istream_iterator<std::string>(line), {});
  const auto arrows = std::ranges::count_if(words, is_arrow);
  if (arrows == 0 && words.size() == 3 && words[1] != "->") return {words[0], words[1], words[2]};
  if (arrows != 1 || is_arrow(words.front()) || is_arrow(words.back())) {
    throw Error(Failure::usage, "a relation does not have a start, a type and an end",
                "write FROM TYPE TO, or FROM -TYPE-> TO if a name has spaces");
  }
  const auto arrow = std::ranges::find_if(words, is_arrow);
  return {fmt::to_string(fmt::join(words.begin(), arrow, " ")), arrow->substr(1, arrow->size() - 3),
          fmt::to_string(fmt::join(arrow + 1, words.end(), " "))};
}

std::string notation_of(const log::Edge& edge) {
  return fmt::format("{} -{}-> {}", edge.from, type_name(edge.type), edge.to);
}

std::vector<std::string> given_by(const log::Statement& statement) {
  std::vector<std::string> lines;
  for (const log::Mention& entity : statement.entities) {
    std::string& line = lines.emplace_back(entity.name);
    if (!entity.type.empty()) line += ":" + entity.type;
    for (const std::string& alias : entity.aliases) line += ", also " + alias;
  }
  for (const log::Edge& edge : statement.edges) lines.push_back(notation_of(edge));
  return lines;
}

}  // namespace sayso::graph
