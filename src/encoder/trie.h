// A trie of byte strings that is searched where it lies in a prepared file.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <vector>

#include "encoder/format.h"
#include "encoder/prepared_file.h"

namespace sayso::encoder {

/// The root comes first. A node's children are adjacent and sorted, and their descendants follow
/// them, so that one word's path touches few pages.
struct TrieNode {
  Token token = kNoToken;
  std::uint32_t first_child = 0;
  std::uint16_t children = 0;
  std::uint16_t byte = 0;
};

struct Piece {
  std::string_view text;
  Token token;
};

/// Of pieces with the same text, the one with the highest token counts.
[[nodiscard]] std::vector<TrieNode> build_trie(std::vector<Piece> pieces);

class Trie {
 public:
  Trie(const PreparedFile& file, Extent nodes)
      : file_(&file), nodes_(nodes), root_(&file.at<TrieNode>(nodes, 0)) {}

  /// The pieces that start with `prefix`, without it.
  [[nodiscard]] Trie under(std::string_view prefix) const;

  /// Calls `found` with each piece that `text` starts with, shortest first.
  template <typename Found>
  void for_each_prefix(std::string_view text, Found found) const {
    const TrieNode* node = root_;
    for (std::size_t i = 0; i < text.size(); ++i) {
      node = child(*node, text[i]);
      if (node == nullptr) return;
      if (node->token != kNoToken) found(Piece{text.substr(0, i + 1), node->token});
    }
  }

  /// The longest piece that `text` starts with, or one with no text.
  [[nodiscard]] Piece longest_prefix(std::string_view text) const;

 private:
  [[nodiscard]] const TrieNode* child(const TrieNode& parent, char label) const {
    const auto byte = static_cast<unsigned char>(label);
    const auto children = file_->read<TrieNode>(nodes_, parent.first_child, parent.children);
    const auto found = std::ranges::lower_bound(children, byte, {}, &TrieNode::byte);
    return found != children.end() && found->byte == byte ? &*found : nullptr;
  }

  const PreparedFile* file_;
  Extent nodes_;
  const TrieNode* root_;
};

}  // namespace sayso::encoder
