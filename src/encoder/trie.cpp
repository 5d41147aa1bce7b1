#include "encoder/trie.h"

#include <span>
#include <utility>

namespace sayso::encoder {
namespace {

constexpr TrieNode kBarren;

/// Fills in a node from the sorted pieces that share its `depth` bytes.
void grow(std::vector<TrieNode>& nodes, std::size_t node, std::span<const Piece> pieces,
          std::size_t depth) {
  for (; !pieces.empty() && pieces.front().text.size() == depth; pieces = pieces.subspan(1)) {
    nodes[node].token = pieces.front().token;
  }
  const std::size_t first_child = nodes.size();
  std::vector<std::span<const Piece>> branches;
  while (!pieces.empty()) {
    const char byte = pieces.front().text[depth];
    const auto end =
        std::ranges::find_if(pieces, [&](const Piece& piece) { return piece.text[depth] != byte; });
    branches.emplace_back(pieces.begin(), end);
    nodes.push_back({.byte = static_cast<unsigned char>(byte)});
    pieces = {end, pieces.end()};
  }
  nodes[node].first_child = static_cast<std::uint32_t>(first_child);
  nodes[node].children = static_cast<std::uint16_t>(branches.size());
  for (std::size_t i = 0; i < branches.size(); ++i)
    grow(nodes, first_child + i, branches[i], depth + 1);
}

}  // namespace

std::vector<TrieNode> build_trie(std::vector<Piece> pieces) {
  std::ranges::sort(pieces, {},
                    [](const Piece& piece) { return std::pair(piece.text, piece.token); });
  std::vector<TrieNode> nodes(1);
  grow(nodes, 0, pieces, 0);
  return nodes;
}

Trie Trie::under(std::string_view prefix) const {
  Trie rest = *this;
  for (const char byte : prefix) {
    const TrieNode* next = child(*rest.root_, byte);
    rest.root_ = next != nullptr ? next : &kBarren;
  }
  return rest;
}

Piece Trie::longest_prefix(std::string_view text) const {
  Piece longest{{}, kNoToken};
  for_each_prefix(text, [&](const Piece& piece) { longest = piece; });
  return longest;
}

}  // namespace sayso::encoder
