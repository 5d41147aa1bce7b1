#pragma once

#include <cstddef>
#include <future>
#include <string>
#include <string_view>
#include <vector>

#include "embedding/embedder.h"
#include "text/terms.h"

namespace sayso::recall {

struct Word : text::QueryWord {
  /// Terms that count where the word's own are missing.
  std::vector<std::string> synonyms;
  /// Up to 1, for a word that says as much as its rarity promises.
  double worth = 1;
  /// It is a programming language, a framework, a database or the like.
  bool names_a_stack = false;
};

/// A query or prompt as it is searched for. Its size is bounded, whatever the text's.
struct Query {
  std::vector<Word> words;
  /// Empty if there is no embedder.
  std::string_view model;
  /// Another thread may work on these while the words are looked up.
  std::shared_future<std::vector<embedding::Vector>> coming_vectors;

  /// The whole text's, and then any of its clauses. It waits for them.
  [[nodiscard]] const std::vector<embedding::Vector>& vectors() const;
};

/// A long text's start and end, since what was pasted tends to lie between.
[[nodiscard]] std::string both_ends(std::string_view text, std::size_t bytes_at_each = 1000);

/// The words of `both_ends`.
[[nodiscard]] std::vector<Word> read_words(std::string_view text);

/// The embedder, if any, must outlive the query.
[[nodiscard]] Query read_query(std::string_view text, const embedding::Embedder* embedder);
/// The same, but another thread embeds it, and `vectors` throws whatever that does.
[[nodiscard]] Query read_query_ahead(std::string_view text, const embedding::Embedder* embedder);

}  // namespace sayso::recall
