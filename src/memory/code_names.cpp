#include "memory/code_names.h"

#include <algorithm>
#include <set>

#include "text/ascii.h"
#include "text/word_list.h"
#include "text/words.h"

namespace sayso::memory {
namespace {

namespace ascii = text::ascii;

constexpr auto kNowhere = std::string_view::npos;
constexpr std::size_t kMostWords = 64;
constexpr std::size_t kLongestWord = 200;
constexpr std::size_t kShortestName = 3;
constexpr std::string_view kLowerCase = "abcdefghijklmnopqrstuvwxyz";
constexpr text::WordList kDeclaring{
    "class const def enum fn fun func function interface module struct trait type"};

bool is_name_part(char c) { return ascii::is_alnum(c) || c == '_'; }
bool is_path_part(char c) {
  return is_name_part(c) || !ascii::is_ascii(c) || ascii::is_one_of(c, "/.-+@");
}

/// Whether the byte joins its neighbours into one word, as in "left-pad" and "1.20".
bool is_joint(std::string_view text, std::size_t at) {
  const char before = ascii::peek(text, at - 1);
  const char after = ascii::peek(text, at + 1);
  const char sign = ascii::peek(text, at);
  return (sign == '-' && is_name_part(before) && is_name_part(after)) ||
         (sign == '.' && ascii::is_digit(before) && ascii::is_digit(after));
}

/// Letters of two bytes are Latin, Greek, Cyrillic and the like, whose words have spaces between.
bool starts_short_letter(char c) { return (static_cast<unsigned char>(c) & 0xE0U) == 0xC0U; }

bool is_whole_word(std::string_view text, std::size_t begin, std::size_t end) {
  return !is_name_part(ascii::peek(text, begin - 1)) && !is_name_part(ascii::peek(text, end)) &&
         !is_joint(text, begin - 1) && !is_joint(text, end) &&
         !starts_short_letter(ascii::peek(text, begin - 2)) &&
         !starts_short_letter(ascii::peek(text, end));
}

template <typename Test>
bool occurs(std::string_view code, std::string_view name, Test test) {
  for (auto at = code.find(name); at != kNowhere; at = code.find(name, at + name.size())) {
    const std::size_t end = at + name.size();
    if (is_whole_word(code, at, end) && test(code.substr(0, at), code.substr(end))) return true;
  }
  return false;
}

std::string_view without_last(std::string_view text, std::string_view bytes) {
  return text.substr(0, text.find_last_not_of(bytes) + 1);
}

/// After a word such as "def", or as a key of JSON, YAML, TOML or a Makefile.
bool is_declaration(std::string_view before, std::string_view after) {
  const std::string_view earlier = without_last(before, " \t");
  const bool opens_line = earlier.empty() || earlier.ends_with('\n');
  const bool follows_blank = earlier.size() < before.size();
  if (opens_line) return after.starts_with(':') || (!follows_blank && after.starts_with(" ="));
  if (before.ends_with('"')) return after.starts_with("\":");
  const std::string_view keyword = earlier.substr(without_last(earlier, kLowerCase).size());
  return follows_blank && kDeclaring.contains(keyword);
}

/// "parseCart", "MAX_ITEMS", "8080", "checkout()", or a capital that no sentence's start explains.
bool looks_like_name(std::string_view before, std::string_view word, std::string_view after) {
  const auto is_unusual = [](char c) { return !ascii::is_lower(c) && c != '-'; };
  const std::string_view earlier = without_last(before, " ");
  const bool opens_sentence = earlier.empty() || ascii::is_one_of(earlier.back(), ".!?\n");
  return std::ranges::any_of(word.substr(opens_sentence && ascii::is_upper(word[0]) ? 1 : 0),
                             is_unusual) ||
         after.starts_with('(') || std::ranges::count(before, '`') % 2 == 1;
}

bool may_be_name(std::string_view word) {
  const std::size_t shortest = ascii::is_digit(word[0]) ? 2 : kShortestName;
  return word.size() >= shortest && word.size() <= kLongestWord &&
         !text::is_stop_word(ascii::lowered(word));
}

/// The claim with spaces in place of the words that name one of the files.
std::string without_paths(std::string_view claim, const std::vector<std::string>& paths) {
  std::string rest(claim);
  for (std::size_t at = 0; at < claim.size(); ++at) {
    std::size_t end = ascii::skip(claim, at, is_path_part);
    const std::string_view word = without_last(claim.substr(at, end - at), ".");
    const std::string_view name = word.substr(word.rfind('/') + 1);
    if (std::ranges::any_of(paths, [&](std::string_view path) {
          return path.substr(path.rfind('/') + 1) == name;
        })) {
      if (ascii::peek(claim, end) == ':') end = ascii::skip(claim, end + 1, ascii::is_digit);
      rest.replace(at, end - at, end - at, ' ');
    }
    at = end;
  }
  return rest;
}

}  // namespace

std::vector<std::string> possible_paths(std::string_view claim) {
  std::vector<std::string> paths;
  for (std::size_t at = 0; at < claim.size() && paths.size() < kMostWords; ++at) {
    const std::size_t end = ascii::skip(claim, at, is_path_part);
    const std::string_view word = without_last(claim.substr(at, end - at), ".");
    // "test" and "setup" are also plain words.
    const bool is_plain = word.find_first_of("/.") == kNowhere && !word.ends_with("file") &&
                          ascii::peek(claim, end) != '`';
    if (!word.empty() && word != "file" && !is_plain) paths.emplace_back(word);
    at = end;
  }
  return paths;
}

bool has_name(std::string_view code, std::string_view name) {
  return !name.empty() && occurs(code, name, [](auto /*before*/, auto /*after*/) { return true; });
}

std::vector<std::string> shared_names(std::string_view claim, std::string_view code,
                                      const std::vector<std::string>& paths) {
  const std::string rest = without_paths(claim, paths);
  const std::string_view prose = rest;
  std::vector<std::string> names;
  std::set<std::string_view> tried;
  for (std::size_t at = 0; at < prose.size() && tried.size() < kMostWords; ++at) {
    std::size_t end = at;
    while (is_name_part(ascii::peek(prose, end)) || is_joint(prose, end)) ++end;
    const std::string_view word = prose.substr(at, end - at);
    if (!word.empty() && is_whole_word(prose, at, end) && may_be_name(word) &&
        tried.insert(word).second) {
      const bool is_name = looks_like_name(prose.substr(0, at), word, prose.substr(end));
      if (is_name ? has_name(code, word) : occurs(code, word, is_declaration)) {
        names.emplace_back(word);
      }
    }
    at = end;
  }
  return names;
}

}  // namespace sayso::memory
