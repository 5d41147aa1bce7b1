// Gathers the evidence that search and the gate weigh.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "recall/query.h"
#include "store/index.h"
#include "store/store.h"

namespace sayso::recall {

/// A number for each word of the query.
using PerWord = std::vector<double>;

struct Evidence {
  store::Outline outline;
  /// BM25's term weight: 0 without the word, about 1 for one use in a text of usual length.
  PerWord own;
  /// Nothing by keyword, or while the memory waits for its vectors.
  std::optional<double> cosine;

  [[nodiscard]] std::size_t words_matched() const;
};

/// How many candidates to take by each route.
struct Reach {
  std::size_t by_word = 0;
  std::size_t by_meaning = 0;
};

/// The candidates among the selected claims, or among the selected passages. The two never share
/// statistics, so that a flood of captured talk changes no claim's relevance.
class Pool {
 public:
  /// The store and query must outlive the pool.
  Pool(store::Store& store, store::Selection selection, belief::Form form, const Query& query,
       Reach reach);

  /// Makes candidates of those of these memories that are selected.
  void admit(std::span<const store::Key> keys);
  /// Returns whether it is a candidate now.
  bool admit(store::Key key);

  /// Lets what speaks for an outdated memory count for the one that took its place, which must be a
  /// candidate. The outdated one ceases to be one.
  void bequeath(store::Key outdated, store::Key successor);

  /// The memories that have the query's words but are not selected, such as history, best first.
  [[nodiscard]] const std::vector<store::Key>& passed_over() const { return passed_over_; }
  [[nodiscard]] const std::vector<Evidence>& candidates() const { return candidates_; }
  /// The key must be a candidate's.
  [[nodiscard]] const Evidence& candidate(store::Key key) const;
  [[nodiscard]] const Query& query() const { return *query_; }
  [[nodiscard]] belief::Form form() const { return *selection_.form; }
  /// How many memories the candidates were drawn from.
  [[nodiscard]] double size() const { return size_; }
  [[nodiscard]] double usual_length() const { return usual_length_; }
  /// Whether any memory has the word.
  [[nodiscard]] bool knows(std::size_t word) const { return !postings_[word].empty(); }

  /// The sum over the query's words of weight times rarity. Rarity is inverse document frequency
  /// on a scale that ends at 1, for a word that one memory has, in a store of any size.
  [[nodiscard]] double bm25(const PerWord& weights) const;
  /// The words that the memory has, as the query wrote them.
  [[nodiscard]] std::vector<std::string> matched(const Evidence& evidence) const;

 private:
  void measure_rarity();
  [[nodiscard]] std::vector<store::Outline> best_by_word(std::size_t limit);
  [[nodiscard]] std::optional<double> cosine_of(store::Key key) const;
  [[nodiscard]] Evidence weigh(const store::Outline& outline) const;

  store::Index* index_;
  store::Selection selection_;
  const Query* query_;
  double size_;
  double usual_length_ = 0;
  std::vector<std::vector<store::Posting>> postings_;
  /// What was taken out of the postings, for each word.
  std::vector<std::vector<store::Posting>> struck_;
  std::vector<store::Key> passed_over_;
  PerWord rarity_;
  std::vector<Evidence> candidates_;
};

/// The forms that a selection allows, claims first.
[[nodiscard]] std::vector<belief::Form> forms_in(const store::Selection& selection);

/// The cosine of the nearest window, if there is one of the vector's size.
[[nodiscard]] std::optional<double> best_cosine(std::span<const float> vector,
                                                const store::Windows& windows);

}  // namespace sayso::recall
