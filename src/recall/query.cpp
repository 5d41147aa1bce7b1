#include "recall/query.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "text/ascii.h"
#include "text/kindred.h"
#include "text/language/stacks.h"
#include "text/unicode.h"

namespace sayso::recall {
namespace {

constexpr std::size_t kWordsAtEachEnd = 32;
constexpr std::size_t kQueryTokens = 128;

/// "auto-commit" gives three words, but is not three times the evidence.
constexpr double kWorthInCompound = 0.55;
/// A small number is more often a count or an item of a list than a name for anything.
constexpr double kWorthOfSmallNumber = 0.3;
/// These say where a question is set, and little of what it is about.
constexpr double kWorthOfLanguage = 0.4;
constexpr double kWorthOfStack = 0.8;

/// The stemmer leaves the "s" on a word with no vowel, such as "PDFs".
void add_singular(text::QueryWord& word) {
  const std::string_view singular =
      std::string_view(word.written).substr(0, word.written.size() - 1);
  if (singular.size() < 2 || !word.written.ends_with('s') ||
      !std::ranges::all_of(singular, text::ascii::is_upper)) {
    return;
  }
  const std::string term = text::index_terms(singular).front();
  if (std::ranges::count(word.terms, term) == 0) word.terms.push_back(term);
}

Word appraise(text::QueryWord plain) {
  add_singular(plain);
  const std::string folded = text::ascii::lowered(plain.written);
  const bool is_language = text::language::kProgrammingLanguages.contains(folded);
  Word word{std::move(plain)};
  word.synonyms = text::synonyms_of(word);
  word.names_a_stack = is_language || text::language::kStacks.contains(folded);
  if (word.names_a_stack) word.worth = is_language ? kWorthOfLanguage : kWorthOfStack;
  if (folded.size() <= 2 && std::ranges::all_of(folded, text::ascii::is_digit))
    word.worth = kWorthOfSmallNumber;
  if (word.in_compound) word.worth *= kWorthInCompound;
  return word;
}

}  // namespace

const std::vector<embedding::Vector>& Query::vectors() const {
  static const std::vector<embedding::Vector> kNone;
  return coming_vectors.valid() ? coming_vectors.get() : kNone;
}

std::string both_ends(std::string_view text, std::size_t bytes_at_each) {
  if (text.size() <= 2 * bytes_at_each) return std::string(text);
  const std::size_t tail = text::prefix(text, text.size() - bytes_at_each).size();
  return std::string(text::prefix(text, bytes_at_each)).append("\n").append(text.substr(tail));
}

std::vector<Word> read_words(std::string_view text) {
  std::vector<text::QueryWord> plain = text::query_words(both_ends(text));
  if (plain.size() > 2 * kWordsAtEachEnd) {
    plain.erase(plain.begin() + kWordsAtEachEnd, plain.end() - kWordsAtEachEnd);
  }
  std::vector<Word> words;
  std::ranges::transform(plain, std::back_inserter(words), appraise);
  return words;
}

Query read_query(std::string_view text, const embedding::Embedder* embedder) {
  Query query{.words = read_words(text)};
  if (embedder != nullptr && !query.words.empty()) {
    query.model = embedder->id();
    std::promise<std::vector<embedding::Vector>> ready;
    ready.set_value({embedder->query(both_ends(text), kQueryTokens)});
    query.coming_vectors = ready.get_future();
  }
  return query;
}

Query read_query_ahead(std::string_view text, const embedding::Embedder* embedder) {
  Query query{.words = read_words(text)};
  if (embedder != nullptr && !query.words.empty()) {
    query.model = embedder->id();
    query.coming_vectors = std::async(std::launch::async, [embedder, shown = both_ends(text)] {
      return std::vector<embedding::Vector>{embedder->query(shown, kQueryTokens)};
    });
  }
  return query;
}

}  // namespace sayso::recall
