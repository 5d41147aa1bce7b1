#include "graph/mentions.h"

#include <algorithm>
#include <optional>
#include <string_view>

#include "graph/glossary.h"
#include "graph/names.h"
#include "text/ascii.h"
#include "text/characters.h"

namespace sayso::graph {
namespace {

namespace ascii = text::ascii;

constexpr std::size_t kMostFromText = 20;
constexpr std::size_t kLongestFromText = 200;
/// Scripts from here on put no space between a word and an identifier.
constexpr char32_t kFirstUnspaced = 0x0E00;

bool is_part_of_code(char32_t code) {
  if (code >= 0x80) return code < kFirstUnspaced && text::is_letter(code);
  const auto letter = static_cast<char>(code);
  return ascii::is_alnum(letter) || ascii::is_one_of(letter, "_./:@~-");
}

/// Without the sentence's punctuation, a line number or a leading "./".
std::string_view bare(std::string_view word) {
  word = word.substr(0, word.find_last_not_of(".:-") + 1);
  for (std::size_t colon = word.rfind(':');
       colon != std::string_view::npos && word.substr(0, colon).find('.') < colon &&
       ascii::skip(word, colon + 1, ascii::is_digit) == word.size();
       colon = word.rfind(':')) {
    word = word.substr(0, colon);
  }
  return word.starts_with("./") ? word.substr(2) : word;
}

/// "cart.ts" and "os.path", but not "e.g", "v1.2" or "done.Then".
bool has_extension(std::string_view word) {
  const std::size_t dot = word.rfind('.');
  if (dot == std::string_view::npos || !ascii::is_lower(ascii::peek(word, dot + 1))) return false;
  return word.find('/', dot) == std::string_view::npos && word.find('.') != 1;
}

bool has_joint(std::string_view word) {
  const auto is_joint = [](char before, char after) {
    return (ascii::is_lower(before) && ascii::is_upper(after)) ||
           (ascii::is_alnum(before) && after == '_') || (before == ':' && after == ':');
  };
  return std::ranges::adjacent_find(word, is_joint) != word.end();
}

std::optional<Basis> basis_of(std::string_view word, bool is_quoted) {
  if (word.size() < 2 || word.size() > kLongestFromText || word.starts_with('-') ||
      word.find("://") != std::string_view::npos || std::ranges::none_of(word, ascii::is_letter)) {
    return std::nullopt;
  }
  const bool has_slash = word.find('/') != std::string_view::npos;
  if (has_slash && (has_extension(word) || word.ends_with('/'))) return Basis::file;
  if (is_quoted || (!has_slash && (has_extension(word) || has_joint(word)))) {
    return Basis::identifier;
  }
  return std::nullopt;
}

class Collector {
 public:
  void declare(const log::Mention& mention) {
    names_.push_back({mention, key_of(mention.name), Basis::declared});
  }

  void take(std::string_view name, Basis basis) {
    std::string key = key_of(name);
    // Beside the file "src/cart.ts", "cart.ts" is that file.
    const auto is_it = [&](const Named& known) {
      return known.key == key || (basis == Basis::identifier && known.basis == Basis::file &&
                                  known.key.ends_with("/" + key));
    };
    if (std::ranges::any_of(names_, is_it)) return;
    names_.push_back({{.name = std::string(name)}, std::move(key), basis});
  }

  void take_from(std::string_view text) {
    const std::size_t most = names_.size() + kMostFromText;
    for (std::size_t at = 0; at < text.size() && names_.size() < most;) {
      const std::size_t end = text::skip_characters(text, at, is_part_of_code);
      const std::string_view word = bare(text.substr(at, std::min(end - at, 2 * kLongestFromText)));
      const bool is_quoted = ascii::peek(text, at - 1) == '`' && ascii::peek(text, end) == '`';
      if (const auto basis = basis_of(word, is_quoted)) take(word, *basis);
      at = end + text::character_at(text, end).size;
    }
  }

  std::vector<Named> names() && { return std::move(names_); }

 private:
  std::vector<Named> names_;
};

}  // namespace

std::vector<Named> entities_of(const log::Statement& statement) {
  Collector collector;
  for (const log::Mention& mention : statement.entities) collector.declare(mention);
  for (const std::string& file : statement.files) collector.take(file, Basis::file);
  if (!term_defined_by(statement)) {
    collector.take_from(statement.text);
    if (!statement.subject.empty()) collector.take(statement.subject, Basis::subject);
  }
  for (const log::Edge& edge : statement.edges) {
    collector.take(edge.from, Basis::relation);
    collector.take(edge.to, Basis::relation);
  }
  return std::move(collector).names();
}

}  // namespace sayso::graph
