// SentencePiece's precompiled normaliser, WhitespaceSplit, Metaspace and Unigram.
#include <utf8proc.h>

#include <algorithm>
#include <string>

#include "encoder/characters.h"
#include "encoder/tokenizer.h"
#include "encoder/trie.h"

namespace sayso::encoder {
namespace {

/// "▁", which starts every word.
constexpr char32_t kWordMark = 0x2581;

/// A cell of a Darts-clone double array.
struct DoubleArrayUnit {
  std::uint32_t bits;

  [[nodiscard]] bool has_leaf() const { return (bits & 0x100) != 0; }
  [[nodiscard]] std::uint32_t value() const { return bits & 0x7FFFFFFF; }
  [[nodiscard]] std::uint32_t label() const { return bits & 0x800000FF; }
  [[nodiscard]] std::uint32_t offset() const { return (bits >> 10) << ((bits & 0x200) >> 6); }
};

/// Appends what replaces the shortest start of `key` that the charsmap knows. False if none.
bool append_replacement(const PreparedFile& file, std::string_view key, std::string& out) {
  const TokenizerTables& tables = file.manifest().tokenizer;
  const auto unit_at = [&](std::uint32_t i) {
    return file.at<DoubleArrayUnit>(tables.charsmap, i);
  };
  std::uint32_t position = unit_at(0).offset();
  for (const char label : key) {
    const auto byte = static_cast<unsigned char>(label);
    position ^= byte;
    const DoubleArrayUnit unit = unit_at(position);
    if (byte == 0 || unit.label() != byte) return false;
    position ^= unit.offset();
    if (!unit.has_leaf()) continue;
    for (std::size_t i = unit_at(position).value(); file.at<char>(tables.replacements, i) != '\0';
         ++i) {
      out += file.at<char>(tables.replacements, i);
    }
    return true;
  }
  return false;
}

/// As `tokenizers` does, which differs from SentencePiece: a short grapheme is replaced whole.
void append_normalized(const PreparedFile& file, std::string_view grapheme, std::string& out) {
  if (grapheme.size() < 6 && append_replacement(file, grapheme, out)) return;
  while (!grapheme.empty()) {
    const std::string_view before = grapheme;
    take_character(grapheme);
    const std::string_view character = before.substr(0, before.size() - grapheme.size());
    if (!append_replacement(file, character, out)) out += character;
  }
}

std::string normalize(const PreparedFile& file, std::string_view text) {
  std::string normal;
  std::string grapheme;
  utf8proc_int32_t previous = 0;
  utf8proc_int32_t state = 0;
  while (!text.empty()) {
    const auto character = static_cast<utf8proc_int32_t>(take_character(text));
    if (!grapheme.empty() && utf8proc_grapheme_break_stateful(previous, character, &state)) {
      append_normalized(file, grapheme, normal);
      grapheme.clear();
    }
    append_character(grapheme, static_cast<char32_t>(character));
    previous = character;
  }
  append_normalized(file, grapheme, normal);
  return normal;
}

/// The last step of the likeliest way to spell a word up to some byte.
struct Step {
  double score = 0;
  std::uint32_t size = 0;
  Token token = kNoToken;
};

/// Viterbi's search. A character that is no piece may be spelt as the unknown token.
std::vector<Step> likeliest_steps(const PreparedFile& file, std::string_view word) {
  const TokenizerTables& tables = file.manifest().tokenizer;
  const Trie pieces(file, tables.pieces);
  std::vector<Step> steps(word.size() + 1);
  for (std::string_view rest = word; !rest.empty();) {
    const std::size_t start = word.size() - rest.size();
    const auto offer = [&](std::size_t size, Token token, double score) {
      const Step step{steps[start].score + score, static_cast<std::uint32_t>(size), token};
      Step& best = steps[start + size];
      if (best.token == kNoToken || step.score > best.score) best = step;
    };
    take_character(rest);
    const std::size_t character_size = word.size() - rest.size() - start;
    bool known = false;
    pieces.for_each_prefix(word.substr(start), [&](const Piece& piece) {
      offer(piece.text.size(), piece.token, file.at<double>(tables.scores, piece.token));
      known = known || piece.text.size() == character_size;
    });
    if (!known) offer(character_size, tables.unknown, tables.unknown_score);
  }
  return steps;
}

void append_word(const PreparedFile& file, std::string_view word, Tokens& tokens) {
  if (word.empty()) return;
  const Token unknown = file.manifest().tokenizer.unknown;
  const std::vector<Step> steps = likeliest_steps(file, word);
  const auto before = std::ssize(tokens);
  Token following = kNoToken;
  for (std::size_t end = word.size(); end > 0; end -= steps[end].size) {
    const Token token = steps[end].token;
    if (token != unknown || following != unknown) tokens.push_back(token);
    following = token;
  }
  std::reverse(tokens.begin() + before, tokens.end());
}

}  // namespace

void append_unigrams(const PreparedFile& file, std::string_view text, Tokens& tokens) {
  const std::string normal = normalize(file, text);
  std::string word;
  for (std::string_view rest = normal; !rest.empty();) {
    const char32_t character = take_character(rest);
    if (is_space(character) || character == kWordMark) {
      append_word(file, word, tokens);
      word.clear();
    }
    if (is_space(character)) continue;
    if (word.empty() && character != kWordMark) append_character(word, kWordMark);
    append_character(word, character);
  }
  append_word(file, word, tokens);
}

}  // namespace sayso::encoder
