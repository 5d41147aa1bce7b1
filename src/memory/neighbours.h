// Finds the claims that a new one might have a tie with, at a cost that does not grow with the
// store.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "memory/draft.h"
#include "memory/writer.h"
#include "relate/judge.h"

namespace sayso::memory {

/// A claim of the store, or of the transaction that is open.
struct Nearby {
  EventId id;
  ProjectId project;
  log::Statement statement;
  relate::Neighbour neighbour;
};

/// Digests and handoffs quote requests, and what was once asked for neither outdates nor goes out
/// of date.
[[nodiscard]] bool is_report(const log::Statement& statement, const log::Origin& origin);

/// What one writer has learnt of the claims around its own. The index has not seen those yet, and
/// folding each in order to search it would take quadratic time over a chain of replacements.
class Neighbourhood {
 public:
  explicit Neighbourhood(Writer& writer) : writer_(writer) {}

  /// Its reading lasts as long as this object.
  [[nodiscard]] relate::Claim claim_of(const log::Statement& statement);

  // Both give claims of the draft's scope and folder, history too, but no reports and none that is
  // held or retracted.
  /// Those that are nearest by word or by meaning.
  [[nodiscard]] std::vector<Nearby> around(const ProjectId& project, const CleanDraft& draft);
  /// The latest of those that have the words of a name.
  [[nodiscard]] std::vector<Nearby> naming(const ProjectId& project, const CleanDraft& draft,
                                           std::string_view name);

 private:
  /// A key of the index or, above all of those, a position in Writer::appended.
  using Place = store::Key;

  /// The claims of one scope.
  struct Shelf {
    store::Selection claims;
    /// The places that have a term. Those of the index are read when they are first asked for.
    std::unordered_map<std::string, std::vector<Place>> stored;
    std::unordered_map<std::string, std::vector<Place>> appended;
    std::vector<std::pair<Place, const store::Windows*>> vectors;
  };

  Shelf& shelf_of(const ProjectId& project);
  [[nodiscard]] EventId memory_of(const log::Event& claim);
  void take_in_appended();
  /// In order. None for a word that is too common.
  [[nodiscard]] std::vector<Place> holders_of(Shelf& shelf, const text::QueryWord& word);
  /// None unless one has more than `least_overlap` of the words.
  [[nodiscard]] std::vector<Place> by_word(Shelf& shelf, std::span<const text::QueryWord> words,
                                           std::size_t limit, double least_overlap);
  [[nodiscard]] std::vector<Place> by_meaning(const Shelf& shelf, std::span<const float> vector);
  [[nodiscard]] std::vector<Nearby> visit(std::vector<Place> places, const Shelf& shelf,
                                          const CleanDraft& draft);
  [[nodiscard]] std::optional<Nearby> visit(Place place, const CleanDraft& draft);

  Writer& writer_;
  std::unordered_map<std::string, relate::Reading> readings_;
  std::map<ProjectId, Shelf> shelves_;
  /// The memory that each appended claim attests, unless the claim is held.
  std::map<EventId, EventId> memories_;
  std::size_t events_seen_ = 0;
};

}  // namespace sayso::memory
