#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "library/catalogue.h"
#include "recall/query.h"

namespace sayso::library {

enum class Wanted : std::uint8_t { facts, chunks, both };

struct Search {
  std::string query;
  Wanted wanted = Wanted::both;
  std::size_t limit = 10;
  /// The least similarity.
  double threshold = 0;
  Narrowing narrowing;
  bool reranks = false;
  /// Also facts that are forgotten or have expired.
  bool with_forgotten = false;
  /// The results go into a prompt unasked, so the guard reads the chunks first.
  bool is_pushed = false;
  /// From `recall::read_query_ahead`, for a caller with other work to do while it is embedded.
  std::optional<recall::Query> read_ahead;
};

struct Match {
  belief::Memory memory;
  double similarity = 0;
};

/// Best first. Throws Failure::invalid for a query past the limit.
[[nodiscard]] std::vector<Match> search(Catalogue& catalogue, std::vector<ProjectId> projects,
                                        const Search& request);

/// The facts that a request to forget by query may take: never those of a user or an agent.
[[nodiscard]] std::vector<Match> find_forgettable(const Desk& desk, const std::string& space,
                                                  std::string query, double threshold,
                                                  std::size_t limit);

struct DocumentMatch {
  struct Passage {
    std::string text;
    double similarity = 0;
    /// False for the neighbour of one that matches.
    bool is_relevant = true;
  };

  std::shared_ptr<const Document> document;
  /// That of its best passage.
  double similarity = 0;
  std::vector<Passage> passages;
};

/// The documents that are in all of the namespaces, by their best chunks. The limit is on
/// documents.
[[nodiscard]] std::vector<DocumentMatch> search_documents(const Desk& desk,
                                                          const std::vector<std::string>& spaces,
                                                          Search request, bool with_neighbours);

}  // namespace sayso::library
