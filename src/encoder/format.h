// What a prepared file holds. docs/encoder.md draws the whole of it.
//
// The file is a cache that is made where it is used, so its numbers are in the machine's own byte
// order, and a release that changes the format prepares it again.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "encoder/kernels/layout.h"

namespace sayso::encoder {

/// The first bytes of the file. The number rises whenever the format does.
inline constexpr std::string_view kSignature = "sayso encoder 1\n";

using Token = std::uint32_t;
inline constexpr Token kNoToken = UINT32_MAX;

/// A range of the file's bytes.
struct Extent {
  std::uint64_t offset = 0;
  std::uint64_t size = 0;
};

struct Shape {
  std::uint32_t layers = 0;
  std::uint32_t width = 0;
  std::uint32_t inner_width = 0;  ///< Of the feed-forward step.
  std::uint32_t heads = 0;
  std::uint32_t positions = 0;
  float epsilon = 0;

  /// Whether the kernels can run a model of this shape.
  [[nodiscard]] constexpr bool supported() const {
    const auto is_depth = [](std::uint32_t n) {
      return n > 0 && n <= kMaxDepth && n % kBlock == 0;
    };
    return layers > 0 && is_depth(width) && is_depth(inner_width) && heads > 0 && heads <= width &&
           width % (heads * 16) == 0 && width / heads <= kMaxHeadSize && positions > 2 &&
           positions <= kMaxSequence;
  }
};

enum class Scheme : std::uint8_t { word_piece, unigram };

struct TokenizerTables {
  Extent pieces;        ///< TrieNode: the vocabulary.
  Extent specials;      ///< TrieNode: tokens such as "[SEP]", found before text is normalised.
  Extent scores;        ///< Unigram: a double for each token.
  Extent charsmap;      ///< Unigram: SentencePiece's double-array trie of what to replace.
  Extent replacements;  ///< Unigram: the strings that it points to, each ended by a zero byte.
  double unknown_score = 0;
  Token unknown = 0;
  Token opening = 0;
  Token closing = 0;
  Scheme scheme = Scheme::word_piece;
  std::uint8_t lowercase = 0;      ///< WordPiece: 0 or 1.
  std::uint8_t strip_accents = 0;  ///< WordPiece: 0 or 1.
  std::uint8_t longest_word = 0;   ///< WordPiece: a word of more characters is unknown.
};

/// Says where everything else is.
struct Manifest {
  std::array<char, 16> id{};
  Shape shape;
  TokenizerTables tokenizer;
  Extent words;      ///< For each token, a float scale and `width` bytes.
  Extent positions;  ///< For each position, `width` floats, with the first token type's added.
  Extent layers;     ///< Norms and panels, in the order in which the forward pass reads them.
};

}  // namespace sayso::encoder
