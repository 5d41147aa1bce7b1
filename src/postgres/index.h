#pragma once

#include <map>
#include <vector>

#include "postgres/memo.h"
#include "postgres/shelves.h"
#include "store/index.h"

namespace sayso::postgres {

/// The keyword index and the vectors, of every row of `memories`. Ranking asks about one candidate
/// at a time, so the first such question is answered for all that `outlines` gave with it.
class Index final : public store::Index {
 public:
  using Key = store::Key;
  using Selection = store::Selection;

  /// What is filed under an id: a key if the log has the event, and perhaps a memory.
  struct Entry {
    std::optional<Key> key;
    std::optional<belief::Memory> memory;
  };

  explicit Index(Connection& connection) : connection_(connection) {}

  // The fold calls these inside its transaction.
  void read_ahead(std::span<const EventId> ids);
  [[nodiscard]] Entry entry_of(const EventId& id);
  void note_change(const EventId& id, Entry entry);
  void add(Key key, const belief::Memory& memory);
  void remove(Key key);

  /// What is wrong with the index.
  [[nodiscard]] std::vector<std::string> check();

  std::vector<store::Posting> postings(const Selection& selection, std::string_view term,
                                       store::Part part) override;
  std::vector<store::Term> terms(const Selection& selection, std::string_view prefix,
                                 std::size_t most) override;
  std::vector<store::Outline> outlines(const Selection& selection, std::span<const Key> keys,
                                       std::size_t limit) override;
  std::string terms_of(Key key) override;
  std::vector<Key> said_in(const Selection& selection, std::span<const text::Period> periods,
                           std::size_t limit) override;
  std::vector<Key> end_of_thread(const ProjectId& project, std::string_view thread,
                                 std::size_t limit) override;
  store::Neighbours neighbours(Key key, std::size_t reach) override;
  std::optional<belief::Memory> memory(Key key) override;
  std::optional<Key> key_of(const EventId& id) override { return entry_of(id).key; }

  std::vector<store::Similarity> nearest(const Selection& selection, std::string_view model,
                                         std::span<const float> vector, std::size_t limit,
                                         store::Part part) override;
  std::vector<std::optional<float>> cosines(const ProjectId& project, belief::Form form,
                                            std::span<const Key> keys, std::string_view model,
                                            const store::Windows& vectors) override;
  store::Windows vectors(Key key, std::string_view model) override;
  void put_vectors(Key key, std::string_view model, const store::Windows& windows) override;
  std::vector<Key> backlog(std::string_view model, std::uint64_t limit) override;
  std::uint64_t count_backlog(std::string_view model) override;
  bool has_backlog(std::string_view model) override;

  // A pack is a file of one machine. In its place, a large shelf has an HNSW index.
  std::optional<store::Packed> packed(const ProjectId& /*project*/,
                                      belief::Form /*form*/) override {
    return std::nullopt;
  }
  void discard_damaged_packs() override {}
  std::optional<store::Census> census(const ProjectId& project, belief::Form form) override {
    return shelves_.census({project, form});
  }
  bool needs_repacking() override { return shelves_.any_is_outgrown(); }
  void pack(const Progress& progress) override { shelves_.renew(progress); }

 private:
  template <typename Value>
  using ByKey = std::map<Key, Value>;

  struct Candidates {
    std::vector<Key> keys;
    ByKey<std::string> terms;
    ByKey<std::string> records;
    std::map<std::int64_t, ByKey<store::Windows>> vectors_by_model;
    std::map<std::size_t, ByKey<store::Neighbours>> neighbours_by_reach;
  };

  /// `fetch` gives rows for some keys, each with its key first, and `take` adds one to its value.
  template <typename Value, typename Fetch, typename Take>
  Value look_up(const std::vector<Key>& candidates, ByKey<Value>& known, Key key, Fetch fetch,
                Take take);
  [[nodiscard]] static std::span<const Key> batch_with(const std::vector<Key>& candidates,
                                                       const Key& key);

  void expect(std::span<const Key> keys);
  [[nodiscard]] std::map<EventId, Entry> fetch_entries(std::span<const EventId> ids);
  [[nodiscard]] std::vector<store::Outline> selected(const Selection& selection,
                                                     std::span<const Key> keys);

  Connection& connection_;
  Shelves shelves_{connection_};
  Memo<Candidates> candidates_{connection_};
  Memo<std::map<EventId, Entry>> entries_{connection_};
};

template <typename Value, typename Fetch, typename Take>
Value Index::look_up(const std::vector<Key>& candidates, ByKey<Value>& known, Key key, Fetch fetch,
                     Take take) {
  constexpr std::size_t kMostKept = 8192;
  if (known.contains(key)) return known.at(key);
  if (known.size() > kMostKept) known.clear();
  ByKey<Value> fetched;
  std::vector<Key> keys;
  for (const Key each : batch_with(candidates, key)) {
    if (!known.contains(each) && fetched.try_emplace(each).second) keys.push_back(each);
  }
  for (const Row& row : fetch(keys)) take(fetched.at(row.integer(0)), row);
  known.merge(fetched);
  return known.at(key);
}

}  // namespace sayso::postgres
