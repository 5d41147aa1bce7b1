#include <algorithm>
#include <numeric>
#include <set>
#include <utility>

#include "postgres/index.h"

namespace sayso::postgres {
namespace {

using store::Key;
using store::Similarity;
using store::Windows;

/// Of the first `most` windows, the nearest of each memory.
std::vector<Similarity> nearest_first(std::vector<Similarity> windows, std::size_t most) {
  std::ranges::sort(windows, std::greater{},
                    [](const Similarity& one) { return std::pair(one.cosine, one.key); });
  windows.resize(std::min(windows.size(), most));
  std::set<Key> seen;
  std::erase_if(windows, [&](const Similarity& one) { return !seen.insert(one.key).second; });
  return windows;
}

}  // namespace

std::vector<Similarity> Index::nearest(const Selection& selection, std::string_view model,
                                       std::span<const float> vector, std::size_t limit,
                                       store::Part part) {
  if (vector.empty() || limit == 0) return {};
  // Nearly always the first round is enough.
  for (std::size_t wanted = 2 * limit;; wanted *= 8) {
    const std::vector<Similarity> windows = shelves_.nearest_windows(
        shelves_of(selection), {store::model_number(model), vector, wanted, part});
    const std::vector<Similarity> ranked = nearest_first(windows, wanted);
    std::vector<Key> keys(ranked.size());
    std::ranges::transform(ranked, keys.begin(), &Similarity::key);

    std::vector<Similarity> found;
    auto next = ranked.begin();
    for (const store::Outline& outline : outlines(selection, keys, limit)) {
      while (next->key != outline.key) ++next;
      found.push_back(*next);
    }
    if (found.size() == limit || windows.size() < wanted) return found;
  }
}

std::vector<std::optional<float>> Index::cosines(const ProjectId& /*project*/,
                                                 belief::Form /*form*/, std::span<const Key> keys,
                                                 std::string_view model, const Windows& vectors) {
  expect(keys);
  std::vector<std::optional<float>> cosines;
  for (const Key key : keys) {
    std::optional<float>& best = cosines.emplace_back();
    for (const std::vector<float>& window : this->vectors(key, model)) {
      for (const std::vector<float>& vector : vectors) {
        best = std::max(best.value_or(-1),
                        std::inner_product(window.begin(), window.end(), vector.begin(), 0.0F));
      }
    }
  }
  return cosines;
}

Windows Index::vectors(Key key, std::string_view model) {
  Candidates& known = candidates_.current();
  const std::int64_t number = store::model_number(model);
  const auto fetch = [&](const std::vector<Key>& keys) {
    return connection_.query(
        "SELECT key, embedding::vector FROM vectors WHERE key = ANY ($1) AND model = $2 ORDER BY "
        "key, part",
        keys, number);
  };
  return look_up(known.keys, known.vectors_by_model[number], key, fetch,
                 [](Windows& windows, const Row& row) { windows.push_back(row.embedding(1)); });
}

void Index::put_vectors(Key key, std::string_view model, const Windows& windows) {
  candidates_.current().vectors_by_model.clear();
  connection_.run("DELETE FROM vectors WHERE key = $1", key);
  connection_.run("UPDATE outlines SET model = $2 WHERE key = $1", key, store::model_number(model));
  for (std::size_t part = 0; part < windows.size(); ++part) {
    connection_.run(
        "INSERT INTO vectors SELECT key, model, $2, form, project, $3::vector FROM outlines WHERE "
        "key = $1",
        key, part, Embedding{windows[part]});
  }
}

// As two ranges of the index, since "<>" would read every row to find that none is waiting.
std::vector<Key> Index::backlog(std::string_view model, std::uint64_t limit) {
  const Rows keys = connection_.query(R"sql(
    WITH waiting AS MATERIALIZED (
      SELECT key FROM outlines WHERE model < $1 UNION ALL SELECT key FROM outlines WHERE model > $1)
    SELECT key FROM waiting ORDER BY key DESC LIMIT $2)sql",
                                      store::model_number(model), Limit{limit});
  return keys.all<Key>();
}

std::uint64_t Index::count_backlog(std::string_view model) {
  const Rows count = connection_.query(R"sql(
    SELECT (SELECT count(*) FROM outlines WHERE model < $1) + (SELECT count(*) FROM outlines WHERE model > $1))sql",
                                       store::model_number(model));
  return count.front().get<std::uint64_t>(0);
}

bool Index::has_backlog(std::string_view model) {
  return connection_
      .query("SELECT min(model) <> $1 OR max(model) <> $1 FROM outlines",
             store::model_number(model))
      .first<bool>()
      .value_or(false);
}

}  // namespace sayso::postgres
