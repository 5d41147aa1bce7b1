// BertNormalizer, BertPreTokenizer and WordPiece.
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <span>
#include <string>

#include "encoder/characters.h"
#include "encoder/tokenizer.h"
#include "encoder/trie.h"

namespace sayso::encoder {
namespace {

/// Takes characters one by one, and appends each word's tokens as the word ends.
class WordSplitter {
 public:
  WordSplitter(const PreparedFile& file, Tokens& tokens)
      : tables_(file.manifest().tokenizer),
        first_pieces_(file, tables_.pieces),
        later_pieces_(first_pieces_.under("##")),
        tokens_(tokens) {}

  void add(char32_t character) {
    if (character == kReplacementCharacter || is_invisible(character)) return;
    const bool alone = is_ideograph(character);
    if (alone) end_word();
    if (tables_.strip_accents != 0) {
      add_without_accents(character);
    } else {
      add_normalized(character);
    }
    if (alone) end_word();
  }

  void end_word() {
    const std::size_t before = tokens_.size();
    if (characters_ > tables_.longest_word || !append_pieces()) {
      tokens_.resize(before);
      tokens_.push_back(tables_.unknown);
    }
    word_.clear();
    characters_ = 0;
  }

 private:
  void add_without_accents(char32_t character) {
    std::array<utf8proc_int32_t, 4> parts{};  // No canonical decomposition is longer.
    const auto count =
        utf8proc_decompose_char(static_cast<utf8proc_int32_t>(character), parts.data(),
                                parts.size(), UTF8PROC_DECOMPOSE, nullptr);
    for (const auto part :
         std::span(parts.begin(), std::clamp<std::ptrdiff_t>(count, 0, parts.size()))) {
      if (!is_accent(static_cast<char32_t>(part))) add_normalized(static_cast<char32_t>(part));
    }
  }

  void add_normalized(char32_t character) {
    if (is_space(character)) {
      end_word();
      return;
    }
    if (tables_.lowercase != 0) {
      character = static_cast<char32_t>(utf8proc_tolower(static_cast<utf8proc_int32_t>(character)));
    }
    const bool alone = is_punctuation(character);
    if (alone) end_word();
    append_character(word_, character);
    ++characters_;
    if (alone) end_word();
  }

  /// Takes the longest piece each time. False if some part of the word has none.
  bool append_pieces() {
    const Trie* pieces = &first_pieces_;
    for (std::string_view rest = word_; !rest.empty(); pieces = &later_pieces_) {
      const Piece piece = pieces->longest_prefix(rest);
      if (piece.text.empty()) return false;
      tokens_.push_back(piece.token);
      rest.remove_prefix(piece.text.size());
    }
    return true;
  }

  const TokenizerTables& tables_;
  Trie first_pieces_;
  Trie later_pieces_;
  Tokens& tokens_;
  std::string word_;
  std::size_t characters_ = 0;
};

}  // namespace

void append_word_pieces(const PreparedFile& file, std::string_view text, Tokens& tokens) {
  WordSplitter splitter(file, tokens);
  while (!text.empty()) splitter.add(take_character(text));
  splitter.end_word();
}

}  // namespace sayso::encoder
