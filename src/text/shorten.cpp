#include <algorithm>
#include <array>
#include <vector>

#include "text/ascii.h"
#include "text/budget.h"
#include "text/characters.h"
#include "text/language/commands.h"
#include "text/language/stop_words.h"
#include "text/unicode.h"

namespace sayso::text {
namespace {

constexpr std::string_view kEllipsis = "…";
constexpr auto kNone = std::string_view::npos;
/// How far past the limit the end of a quotation, or a command's next word, is looked for.
constexpr std::size_t kLookAhead = 2000;

struct Quotes {
  std::string_view open;
  std::string_view close;
};
constexpr auto kQuotes = std::to_array<Quotes>({{"```", "```"},
                                                {"``", "``"},
                                                {"`", "`"},
                                                {"\"", "\""},
                                                {"'", "'"},
                                                {"“", "”"},
                                                {"‘", "’"},
                                                {"«", "»"},
                                                {"「", "」"}});
constexpr auto kClauseMarks =
    std::to_array<std::string_view>({",", ";", ":", ".", "!", "?", "，", "；", "。", "、"});

/// Thai to Myanmar, and Chinese and Japanese with their punctuation: a line may break anywhere.
constexpr auto kUnspaced =
    std::to_array<CodeRange>({{0x0E00, 0x109F}, {0x3001, 0x9FFF}, {0xFF01, 0xFF1F}});

/// Where the quotation or code span that opens at `at` ends, or `at` if none does.
std::size_t skip_quotation(std::string_view text, std::size_t at) {
  if (ascii::peek(text, at) == '\'' && at > 0 && !ascii::is_one_of(text[at - 1], " \n(="))
    return at;
  for (const auto& [open, close] : kQuotes) {
    if (!text.substr(at).starts_with(open)) continue;
    const std::size_t end = text.substr(0, at + kLookAhead).find(close, at + open.size());
    return end == kNone ? at : end + close.size();
  }
  return at;
}

/// The pieces that are never cut: words, with any quotation in them, and unspaced characters.
std::vector<std::string_view> split_pieces(std::string_view text) {
  std::vector<std::string_view> pieces;
  for (std::size_t at = skip_characters(text, 0, is_space); at < text.size();) {
    const std::size_t start = at;
    bool path = false;
    while (at < text.size()) {
      const auto [code, size] = character_at(text, at);
      const bool breaks = at > start && !path && is_in(kUnspaced, code) && is_letter(code);
      if (breaks || (is_space(code) && ascii::peek(text, at - 1) != '\\')) break;
      path = path || code == U'/';
      at = std::max(skip_quotation(text, at), at + size);
    }
    pieces.push_back(text.substr(start, at - start));
    at = skip_characters(text, at, is_space);
  }
  return pieces;
}

std::size_t clause_mark_size(std::string_view piece) {
  const auto* const mark = std::ranges::find_if(kClauseMarks, [piece](std::string_view m) {
    return piece.size() > m.size() && piece.ends_with(m) && !piece.ends_with("..");
  });
  return mark == kClauseMarks.end() ? 0 : mark->size();
}

bool is_flag(std::string_view piece) {
  return piece.size() > 1 && (piece.starts_with('-') || piece == "&&" || piece == "||");
}

bool starts_command(std::string_view piece) {
  return is_flag(piece) || language::kPrograms.contains(piece) || piece.starts_with("./") ||
         (ascii::is_upper(piece.front()) && piece.find('=') != kNone);
}

/// A command that is not marked as code runs on until the prose resumes.
bool is_prose(std::string_view piece) {
  static constexpr WordList kAlsoArguments{"all down up"};
  return !ascii::is_ascii(piece.front()) ||
         (language::kEnglishStopWords.contains(piece) && !kAlsoArguments.contains(piece));
}

struct Cuts {
  std::size_t after_word = 0;
  std::size_t after_clause = 0;
};

/// The last places, within `room` bytes, where the text may end.
Cuts find_cuts(std::string_view text, std::size_t room) {
  const std::vector<std::string_view> pieces = split_pieces(prefix(text, room + kLookAhead));
  Cuts cuts;
  bool in_command = false;
  for (std::size_t index = 0; index + 1 < pieces.size(); ++index) {
    const std::string_view piece = pieces[index];
    const std::string_view next = pieces[index + 1];
    const auto piece_end = static_cast<std::size_t>(piece.data() - text.data()) + piece.size();
    const std::size_t end = piece_end - clause_mark_size(piece);
    if (end > room) break;
    const bool ends_clause = end < piece_end || (text[end] == '\n' && !piece.ends_with('\\'));
    in_command = !ends_clause && (is_flag(next) || is_flag(piece) ||
                                  ((in_command || starts_command(piece)) && !is_prose(next)));
    if (!in_command) cuts.after_word = end;
    if (ends_clause) cuts.after_clause = end;
  }
  return cuts;
}

}  // namespace

std::string shorten(std::string_view text, std::size_t bytes) {
  if (text.size() <= bytes) return std::string(text);
  if (bytes < kEllipsis.size()) return "";
  const std::size_t room = bytes - kEllipsis.size();
  const Cuts cuts = find_cuts(text, room);
  std::size_t end = cuts.after_clause * 3 >= room * 2 ? cuts.after_clause : cuts.after_word;
  // One endless word is none of the things that must stay whole.
  const std::string_view start = prefix(text, room);
  const auto is_word_part = [](char32_t code) { return is_letter(code) || is_digit(code); };
  if (skip_characters(text, 0, is_word_part) > room && end == 0) end = start.size();
  return std::string(text.substr(0, end)).append(kEllipsis);
}

}  // namespace sayso::text
