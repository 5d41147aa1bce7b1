#include "postgres/index.h"

#include <algorithm>
#include <utility>

#include "store/filing.h"
#include "store/memory_record.h"

namespace sayso::postgres {
namespace {

using store::Key;
using store::Outline;

constexpr std::size_t kBatch = 256;

void take_bytes(std::string& bytes, const Row& row) { bytes = row.bytes(1); }

/// Each once, with how often the list has it.
std::pair<std::vector<std::string_view>, std::vector<std::int64_t>> tally(std::string_view list) {
  std::map<std::string_view, std::int64_t> uses;
  store::each_term(list, [&](std::string_view term) { ++uses[term]; });
  std::pair<std::vector<std::string_view>, std::vector<std::int64_t>> columns;
  for (const auto& [term, count] : uses) {
    columns.first.push_back(term);
    columns.second.push_back(count);
  }
  return columns;
}

/// As two arrays, for `unnest`.
std::pair<std::vector<ProjectId>, std::vector<belief::Form>> shelf_columns(
    const store::Selection& selection) {
  std::pair<std::vector<ProjectId>, std::vector<belief::Form>> columns;
  for (const auto& [project, form] : shelves_of(selection)) {
    columns.first.push_back(project);
    columns.second.push_back(form);
  }
  return columns;
}

}  // namespace

std::map<EventId, Index::Entry> Index::fetch_entries(std::span<const EventId> ids) {
  std::map<EventId, Entry> entries;
  for (const Row& row : connection_.query("SELECT id, key, (SELECT record FROM memories WHERE key "
                                          "= events.key) FROM events WHERE id = ANY ($1)",
                                          ids)) {
    Entry& entry = entries[row.get<EventId>(0)] = {row.integer(1)};
    if (!row.is_null(2)) entry.memory = store::decode_memory(row.bytes(2));
  }
  return entries;
}

void Index::read_ahead(std::span<const EventId> ids) { entries_.current() = fetch_entries(ids); }

Index::Entry Index::entry_of(const EventId& id) {
  const auto& entries = entries_.current();
  return entries.contains(id) ? entries.at(id) : fetch_entries({&id, 1})[id];
}

void Index::note_change(const EventId& id, Entry entry) {
  candidates_.forget();
  entries_.current()[id] = std::move(entry);
}

void Index::add(Key key, const belief::Memory& memory) {
  const std::vector<std::string> all = store::terms_in(memory.statement);
  const std::string list = store::term_list(all);
  const belief::Position& position = memory.lead().position;
  connection_.run("INSERT INTO outlines VALUES ($1, DEFAULT, $2, $3, $4, $5, $6, $7, $8, $9)", key,
                  store::thread_of(memory), position.at, position.clock.wall,
                  position.clock.counter, all.size(), memory.form, memory.project, list);
  const auto [terms, uses] = tally(list);
  connection_.run(
      "INSERT INTO postings SELECT $1, uses, $2, $3, term FROM unnest($4, $5) AS tally (term, "
      "uses)",
      key, memory.form, memory.project, terms, uses);
}

void Index::remove(Key key) {
  // The terms that it was given, which another build may not find again.
  for (const Row& outline : connection_.query(
           "DELETE FROM outlines WHERE key = $1 RETURNING project, form, terms", key)) {
    connection_.run(
        "DELETE FROM postings WHERE project = $1 AND form = $2 AND term = ANY ($3) AND key = $4",
        outline.bytes(0), outline.integer(1), tally(outline.bytes(2)).first, key);
  }
  connection_.run("DELETE FROM vectors WHERE key = $1", key);
}

std::vector<std::string> Index::check() {
  const Rows faults = connection_.query(R"sql(
    SELECT 'the index does not list the memories that the store has'
    WHERE (SELECT count(*) FROM memories JOIN outlines USING (key))
          <> ANY (SELECT count(*) FROM memories UNION SELECT count(*) FROM outlines)
    UNION ALL
    SELECT 'the keyword index does not hold the terms that it was given'
    WHERE (SELECT coalesce(sum(uses), 0) FROM postings) <> (SELECT coalesce(sum(length), 0) FROM outlines)
    UNION ALL
    SELECT 'the vectors are not those of the memories'
    WHERE EXISTS (SELECT FROM vectors WHERE model IS DISTINCT FROM (SELECT model FROM outlines WHERE key = vectors.key)))sql");
  return faults.all<std::string>();
}

std::vector<store::Posting> Index::postings(const Selection& selection, std::string_view term,
                                            store::Part part) {
  const auto [projects, forms] = shelf_columns(selection);
  std::vector<store::Posting> postings;
  for (const Row& row : connection_.query(R"sql(
         SELECT key, uses FROM unnest($1, $2) AS shelf (project, form), LATERAL (
           SELECT key, uses FROM postings
           WHERE project = shelf.project AND form = shelf.form AND term = $3 AND key > $4
           ORDER BY key LIMIT $5) AS first)sql",
                                          projects, forms, term, part.after, Limit{part.most})) {
    postings.push_back({row.integer(0), row.get<std::uint32_t>(1)});
  }
  std::ranges::sort(postings, {}, &store::Posting::key);
  return postings;
}

std::vector<store::Term> Index::terms(const Selection& selection, std::string_view prefix,
                                      std::size_t most) {
  const auto [projects, forms] = shelf_columns(selection);
  std::vector<store::Term> terms;
  // It skips from one term to the next, so that a common one costs no more than a rare one.
  for (const Row& row : connection_.query(R"sql(
         WITH RECURSIVE found (project, form, term, place) AS (
           SELECT project, form, (SELECT min(term) FROM postings
                                  WHERE project = shelf.project AND form = shelf.form AND term >= $3), 1
           FROM unnest($1, $2) AS shelf (project, form)
           UNION ALL
           SELECT project, form, (SELECT min(term) FROM postings
                                  WHERE project = found.project AND form = found.form AND term > found.term), place + 1
           FROM found WHERE term < $4 AND place < $5)
         SELECT term, least(count(*), $6) FROM found, LATERAL (
           SELECT FROM postings
           WHERE project = found.project AND form = found.form AND term = found.term LIMIT $6) AS holders
         WHERE term < $4 GROUP BY term ORDER BY term LIMIT $5)sql",
                                          projects, forms, prefix, std::string(prefix) + '\xFF',
                                          Limit{most}, store::Term::kMostCounted)) {
    terms.push_back({row.get<std::string>(0), row.get<std::uint32_t>(1)});
  }
  return terms;
}

std::vector<Outline> Index::selected(const Selection& selection, std::span<const Key> keys) {
  std::vector<Outline> outlines;
  // OFFSET keeps the planner to the look-up by key, and from reading the whole project.
  for (const Row& row : query_selected(connection_, selection, R"sql(
         SELECT asked.key, length, thread, outlines.at
         FROM unnest($8) WITH ORDINALITY AS asked (key, place),
              LATERAL (SELECT * FROM memories WHERE key = asked.key OFFSET 0) AS memories,
              LATERAL (SELECT * FROM outlines WHERE key = asked.key OFFSET 0) AS outlines
         WHERE {} ORDER BY place)sql",
                                       keys)) {
    outlines.push_back({row.integer(0), row.get<std::uint32_t>(1), row.unless_null<std::int64_t>(2),
                        row.get<Instant>(3)});
  }
  return outlines;
}

std::vector<Outline> Index::outlines(const Selection& selection, std::span<const Key> keys,
                                     std::size_t limit) {
  std::vector<Outline> outlines;
  for (std::size_t size = std::min(limit, 4 * kBatch); !keys.empty() && outlines.size() < limit;
       size *= 2) {
    const auto batch = keys.first(std::min(size, keys.size()));
    keys = keys.subspan(batch.size());
    expect(batch);
    for (const Outline& outline : selected(selection, batch)) {
      if (outlines.size() == limit) break;
      const auto tested = selection.test ? memory(outline.key) : std::nullopt;
      if (!selection.test || (tested && selection.test(*tested))) outlines.push_back(outline);
    }
  }
  return outlines;
}

void Index::expect(std::span<const Key> keys) {
  std::vector<Key>& candidates = candidates_.current().keys;
  candidates.insert(candidates.end(), keys.begin(), keys.end());
}

std::span<const Key> Index::batch_with(const std::vector<Key>& candidates, const Key& key) {
  const auto found = std::ranges::find(candidates, key);
  if (found == candidates.end()) return {&key, 1};
  const std::size_t start = static_cast<std::size_t>(found - candidates.begin()) / kBatch * kBatch;
  return std::span(candidates).subspan(start, std::min(kBatch, candidates.size() - start));
}

std::string Index::terms_of(Key key) {
  Candidates& known = candidates_.current();
  const auto fetch = [&](const std::vector<Key>& keys) {
    return connection_.query("SELECT key, terms FROM outlines WHERE key = ANY ($1)", keys);
  };
  return look_up(known.keys, known.terms, key, fetch, take_bytes);
}

std::optional<belief::Memory> Index::memory(Key key) {
  Candidates& known = candidates_.current();
  const auto fetch = [&](const std::vector<Key>& keys) {
    return connection_.query("SELECT key, record FROM memories WHERE key = ANY ($1)", keys);
  };
  const std::string record = look_up(known.keys, known.records, key, fetch, take_bytes);
  return record.empty() ? std::nullopt : std::optional(store::decode_memory(record));
}

store::Neighbours Index::neighbours(Key key, std::size_t reach) {
  Candidates& known = candidates_.current();
  const auto fetch = [&](const std::vector<Key>& keys) {
    return connection_.query(R"sql(
      SELECT own.key, is_before, other.key FROM outlines AS own, LATERAL (
        (SELECT true AS is_before, key FROM outlines
         WHERE thread = own.thread AND (at, wall, counter) < (own.at, own.wall, own.counter)
         ORDER BY at DESC, wall DESC, counter DESC LIMIT $2)
        UNION ALL
        (SELECT false, key FROM outlines
         WHERE thread = own.thread AND (at, wall, counter) > (own.at, own.wall, own.counter)
         ORDER BY at, wall, counter LIMIT $2)) AS other
      WHERE own.key = ANY ($1))sql",
                             keys, reach);
  };
  return look_up(known.keys, known.neighbours_by_reach[reach], key, fetch,
                 [](store::Neighbours& found, const Row& row) {
                   (row.get<bool>(1) ? found.before : found.after).push_back(row.integer(2));
                 });
}

std::vector<Key> Index::said_in(const Selection& selection, std::span<const text::Period> periods,
                                std::size_t limit) {
  std::vector<Instant> begins;
  std::vector<Instant> ends;
  for (const text::Period& period : periods) {
    begins.push_back(period.begin);
    ends.push_back(period.end);
  }
  const Rows keys = query_selected(connection_, selection, R"sql(
    SELECT key FROM memories
    WHERE {} AND EXISTS (SELECT FROM unnest($8, $9) AS period (since, until) WHERE since <= at AND at < until)
    ORDER BY at DESC, key DESC LIMIT $10)sql",
                                   begins, ends, Limit{limit});
  return keys.all<Key>();
}

std::vector<Key> Index::end_of_thread(const ProjectId& project, std::string_view thread,
                                      std::size_t limit) {
  return connection_
      .query(
          "SELECT key FROM outlines WHERE thread = $1 ORDER BY at DESC, wall DESC, counter DESC "
          "LIMIT $2",
          store::thread_number(project, thread), Limit{limit})
      .all<Key>();
}

}  // namespace sayso::postgres
