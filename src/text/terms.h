// Text analysis for the keyword index. Changing it needs a new projection version.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace sayso::text {

/// The terms under which a text is found, in order and with repeats: folded and stemmed words,
/// identifiers and paths both whole and in parts, and pieces of scripts that have no spaces. A term
/// is never empty, has at most 64 bytes, and holds no ASCII but lower-case letters and digits.
[[nodiscard]] std::vector<std::string> index_terms(std::string_view text);

/// One word of a query. A text has the word if it has any of its terms.
struct QueryWord {
  std::string written;
  std::vector<std::string> terms;
  /// It is an identifier or a path, or a part of one. So one thing that was typed gave several.
  bool in_compound = false;
  /// It has a capital that no rule of writing asks for: "Redis" within a sentence, "useCart".
  bool is_name = false;
  /// False for stop words, which come only when the query has nothing else.
  bool names_a_topic = true;
};

/// The distinct words of a query, in order, without stop words unless there is nothing else.
[[nodiscard]] std::vector<QueryWord> query_words(std::string_view query);

}  // namespace sayso::text
