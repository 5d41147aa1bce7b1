#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "postgres/connection.h"
#include "postgres/selection.h"
#include "store/index.h"

namespace sayso::postgres {

/// A small shelf is read whole, which is exact. A large one has a census, and an HNSW index of its
/// own, so that no search of it has to step over the vectors of other projects or models.
class Shelves {
 public:
  struct Probe {
    std::int64_t model = 0;
    std::span<const float> vector;
    /// From each shelf.
    std::size_t wanted = 0;
    store::Part part;
  };

  explicit Shelves(Connection& connection) : connection_(connection) {}

  [[nodiscard]] std::optional<store::Census> census(const Shelf& shelf);
  /// In no order, and a memory once for each of its windows.
  [[nodiscard]] std::vector<store::Similarity> nearest_windows(const std::vector<Shelf>& shelves,
                                                               const Probe& probe);

  [[nodiscard]] bool any_is_outgrown();
  /// Counts those that are large and builds the indexes that they lack, while writers go on.
  void renew(const Progress& progress);
  /// Needs the write lock.
  void drop_indexes();

 private:
  /// An HNSW index, whether it exists or not.
  struct Graph {
    Shelf shelf;
    std::int64_t model = 0;
    std::size_t dimensions = 0;

    [[nodiscard]] std::string name() const;
    /// The planner takes an index only for a statement that spells these just as it does.
    [[nodiscard]] std::string column() const;
    [[nodiscard]] std::string condition() const;
  };

  [[nodiscard]] std::vector<Graph> wanted_graphs();
  /// By name, whether each is complete.
  [[nodiscard]] std::map<std::string, bool> existing_graphs();
  [[nodiscard]] Rows scan(const Shelf& shelf, const Probe& probe);
  [[nodiscard]] Rows walk(const Graph& graph, const Probe& probe);

  Connection& connection_;
};

}  // namespace sayso::postgres
