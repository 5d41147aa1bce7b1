#include "postgres/shelves.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "postgres/locks.h"

namespace sayso::postgres {
namespace {

/// As for a pack, so that both stores take a census of the same shelves.
constexpr std::int64_t kLarge = 4096;
/// Beyond so many, a scan is no slower than the graph.
constexpr std::size_t kMostWalked = 1024;
/// pgvector's limit for an index.
constexpr std::size_t kMostDimensions = 4000;

}  // namespace

std::string Shelves::Graph::name() const {
  return fmt::format("hnsw_{}_{}_{:x}", shelf.project.hex(), static_cast<int>(shelf.form), model);
}

std::string Shelves::Graph::column() const {
  return fmt::format("embedding::halfvec({})", dimensions);
}

std::string Shelves::Graph::condition() const {
  return fmt::format("project = decode('{}', 'hex') AND form = {} AND model = {}",
                     shelf.project.hex(), static_cast<int>(shelf.form), model);
}

std::optional<store::Census> Shelves::census(const Shelf& shelf) {
  const Rows rows = connection_.query(R"sql(
    SELECT memories + (SELECT count(*) FROM outlines WHERE project = $1 AND form = $2 AND key > through), mean_length
    FROM shelves WHERE project = $1 AND form = $2)sql",
                                      shelf.project, shelf.form);
  if (rows.empty()) return std::nullopt;
  return store::Census{static_cast<double>(rows.front().integer(0)),
                       static_cast<double>(rows.front().integer(1))};
}

std::vector<store::Similarity> Shelves::nearest_windows(const std::vector<Shelf>& shelves,
                                                        const Probe& probe) {
  const bool is_whole = probe.part.after == 0 && probe.part.most == store::Part{}.most;
  auto graphs =
      is_whole && probe.wanted <= kMostWalked ? existing_graphs() : std::map<std::string, bool>{};
  std::vector<Rows> answers;
  for (const Shelf& shelf : shelves) {
    const Graph graph{shelf, probe.model, probe.vector.size()};
    answers.push_back(graphs[graph.name()] ? walk(graph, probe) : scan(shelf, probe));
  }
  std::vector<store::Similarity> windows;
  for (const Rows& answer : answers) {
    for (const Row& row : answer) windows.push_back({row.integer(0), row.real(1)});
  }
  return windows;
}

// All vectors have length 1, so "<#>" is the cosine, negated.
Rows Shelves::scan(const Shelf& shelf, const Probe& probe) {
  const bool takes_all = probe.part.most == store::Part{}.most;
  return connection_.query(R"sql(
    SELECT key, -(embedding <#> (SELECT $4::vector::halfvec))::real AS cosine FROM vectors
    WHERE project = $1 AND form = $2 AND model = $3 AND key > greatest($5, (
      SELECT key FROM vectors WHERE NOT $6 AND project = $1 AND form = $2 AND model = $3 AND part = 0
      ORDER BY key DESC OFFSET $7 LIMIT 1))
    ORDER BY cosine DESC, key DESC LIMIT $8)sql",
                           shelf.project, shelf.form, probe.model, Embedding{probe.vector},
                           probe.part.after, takes_all, Limit{probe.part.most},
                           Limit{probe.wanted});
}

Rows Shelves::walk(const Graph& graph, const Probe& probe) {
  // The planner must see the limit. Rounded, it makes for few statements.
  const std::string distance = graph.column() + " <#> (SELECT $1::vector::halfvec)";
  return connection_.query(
      fmt::format("SELECT key, -({0})::real FROM vectors WHERE {1} ORDER BY {0} LIMIT {2}",
                  distance, graph.condition(), std::bit_ceil(probe.wanted)),
      Embedding{probe.vector});
}

std::vector<Shelves::Graph> Shelves::wanted_graphs() {
  std::vector<Graph> graphs;
  // A new model's vectors come to the newest memories first.
  for (const Row& row : connection_.query(R"sql(
         SELECT project, form, model, (SELECT vector_dims(embedding) FROM vectors WHERE key = newest.key LIMIT 1)
         FROM shelves, LATERAL (
           SELECT key, model FROM outlines WHERE project = shelves.project AND form = shelves.form AND model <> 0
           ORDER BY key DESC LIMIT 1) AS newest)sql")) {
    const Graph graph{
        {row.get<ProjectId>(0), row.get<belief::Form>(1)}, row.integer(2), row.get<std::size_t>(3)};
    if (graph.dimensions > 0 && graph.dimensions <= kMostDimensions) graphs.push_back(graph);
  }
  return graphs;
}

std::map<std::string, bool> Shelves::existing_graphs() {
  std::map<std::string, bool> graphs;
  for (const Row& row : connection_.query(R"sql(
         SELECT relname, indisvalid FROM pg_index JOIN pg_class ON oid = indexrelid
         WHERE indrelid = 'vectors'::regclass AND relname ~ '^hnsw_[0-9a-f_]+$')sql")) {
    graphs.emplace(row.bytes(0), row.get<bool>(1));
  }
  return graphs;
}

bool Shelves::any_is_outgrown() {
  const Rows grown = connection_.query(R"sql(
    SELECT FROM shelves, LATERAL (
      SELECT FROM outlines WHERE project = shelves.project AND form = shelves.form AND key > through
      OFFSET $1 LIMIT 1) AS added)sql",
                                       kLarge);
  auto existing = existing_graphs();
  return !grown.empty() || std::ranges::any_of(wanted_graphs(), [&](const Graph& graph) {
    return !existing[graph.name()];
  });
}

void Shelves::renew(const Progress& progress) {
  const BuildersLock lock(connection_);
  if (!lock.is_held()) return;
  connection_.run(R"sql(
    INSERT INTO shelves
    SELECT project, form, max(key), count(*), 1 + sum(length) / count(*) FROM outlines
    WHERE form = ANY ($1) GROUP BY project, form
    HAVING count(*) >= $2 OR (project, form) IN (SELECT project, form FROM shelves)
    ON CONFLICT (project, form) DO UPDATE
    SET through = excluded.through, memories = excluded.memories, mean_length = excluded.mean_length)sql",
                  std::vector{belief::Form::claim, belief::Form::passage}, kLarge);

  std::vector<Graph> missing = wanted_graphs();
  for (const auto& [name, is_complete] : existing_graphs()) {
    const auto wanted = std::ranges::find(missing, name, &Graph::name);
    if (is_complete && wanted != missing.end()) {
      missing.erase(wanted);
    } else {
      connection_.script("DROP INDEX CONCURRENTLY " + name);
    }
  }
  for (std::size_t done = 0; const Graph& graph : missing) {
    connection_.script(fmt::format(
        "CREATE INDEX CONCURRENTLY {} ON vectors USING hnsw (({}) halfvec_ip_ops) WHERE {}",
        graph.name(), graph.column(), graph.condition()));
    progress("indexing vectors", ++done, missing.size());
  }
  if (!missing.empty()) connection_.script("ANALYZE vectors");
}

void Shelves::drop_indexes() {
  for (const auto& [name, is_complete] : existing_graphs())
    connection_.script("DROP INDEX " + name);
}

}  // namespace sayso::postgres
