#include "store/sqlite_index.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/error.h"
#include "store/filing.h"
#include "store/memory_record.h"
#include "store/sqlite_selection.h"

namespace sayso::store {
namespace {

// FTS5 serves as a store of posting lists, which are read through its vocabulary table or by one
// quoted term. A term has no quote, so no text ever reaches the query syntax.
constexpr const char* kTables = R"sql(
  DROP TABLE IF EXISTS occurrences;
  DROP TABLE IF EXISTS terms;
  CREATE VIRTUAL TABLE terms USING fts5 (tokens, content = '', columnsize = 0, tokenize = 'ascii');
  CREATE VIRTUAL TABLE occurrences USING fts5vocab (terms, instance);

  -- To remove a row FTS5 must be told its very terms, which another build may not find again.
  DROP TABLE IF EXISTS term_lists;
  CREATE TABLE term_lists (row INTEGER PRIMARY KEY, terms TEXT NOT NULL);

  DROP TABLE IF EXISTS outlines;
  CREATE TABLE outlines (
    row INTEGER PRIMARY KEY,
    shelf INTEGER NOT NULL,
    length INTEGER NOT NULL,
    model INTEGER NOT NULL,  -- 0 until it has vectors
    thread INTEGER,
    at INTEGER NOT NULL,
    wall INTEGER NOT NULL,
    counter INTEGER NOT NULL
  );
  CREATE INDEX outlines_by_model ON outlines (model);
  CREATE INDEX outlines_by_thread ON outlines (thread, at, wall, counter) WHERE thread NOT NULL;

  DROP TABLE IF EXISTS vectors;
  CREATE TABLE vectors (
    place INTEGER PRIMARY KEY,  -- shelf << 32 | row, so that a shelf is one run of pages
    model INTEGER NOT NULL,
    dimensions INTEGER NOT NULL,
    windows BLOB NOT NULL
  );
)sql";

std::string token(std::int64_t shelf, std::string_view term) {
  return fmt::format("{:08x}{}", shelf, term);
}

/// The tokens of a list of terms, each of which is followed by a space.
std::string tokens(std::int64_t shelf, std::string_view terms) {
  const std::string prefix = token(shelf, "");
  std::string result;
  for (const char c : terms) {
    if (result.empty() || result.back() == ' ') result += prefix;
    result += c;
  }
  return result;
}

}  // namespace

Shelf SqliteIndex::shelf_of(const ProjectId& project, belief::Form form) {
  // No search reads this one and no pack covers it, so records distort no statistics.
  if (form == belief::Form::record) return -1;
  return big_endian(project.view().substr(0, 4)) / 4 * 2 + (form == belief::Form::passage ? 1 : 0);
}

std::vector<Shelf> SqliteIndex::shelves_of(const Selection& selection) {
  std::vector<Shelf> shelves;
  for (const ProjectId& project : selection.projects) {
    for (const belief::Form form : {belief::Form::claim, belief::Form::passage}) {
      if (selection.form.value_or(form) == form) shelves.push_back(shelf_of(project, form));
    }
  }
  std::ranges::sort(shelves);
  shelves.erase(std::ranges::unique(shelves).begin(), shelves.end());
  return shelves;
}

void SqliteIndex::reset() {
  database_.script(kTables);
  packs_.forget_all();
}

void SqliteIndex::add(Key row, const belief::Memory& memory) {
  const std::vector<std::string> terms = terms_in(memory.statement);
  const std::string list = term_list(terms);
  const Shelf shelf = shelf_of(memory.project, memory.form);
  database_.run("INSERT INTO terms (rowid, tokens) VALUES (?, ?)", row, tokens(shelf, list));
  database_.run("INSERT INTO term_lists VALUES (?, ?)", row, list);

  const belief::Position& position = memory.lead().position;
  database_.run("INSERT INTO outlines VALUES (?, ?, ?, 0, ?, ?, ?, ?)", row, shelf, terms.size(),
                thread_of(memory), position.at, position.clock.wall, position.clock.counter);
  packs_.note_addition(shelf, row);
}

void SqliteIndex::remove(Key row) {
  std::string indexed;
  if (auto list = database_.query(
          "SELECT shelf, terms FROM outlines JOIN term_lists USING (row) WHERE row = ?", row);
      list.next()) {
    indexed = tokens(list.integer(0), list.bytes(1));
  }
  database_.run("INSERT INTO terms (terms, rowid, tokens) VALUES ('delete', ?, ?)", row, indexed);
  remove_vectors(row);
  database_.run("DELETE FROM term_lists WHERE row = ?", row);
  database_.run("DELETE FROM outlines WHERE row = ?", row);
}

void SqliteIndex::scrub() { database_.run("INSERT INTO terms (terms) VALUES ('optimize')"); }

belief::Memory SqliteIndex::listed_memory(Key key) {
  if (auto found = memory(key)) return std::move(*found);
  throw Error(Failure::damaged, "the store lists a memory that it does not have",
              "run `sayso doctor --repair`");
}

std::vector<std::string> SqliteIndex::check() {
  packs_.discard_damaged();
  database_.run("INSERT INTO terms (terms) VALUES ('integrity-check')");
  std::vector<std::string> problems;
  const auto expect = [&](std::string_view condition, const char* problem) {
    if (database_.query(condition).first<int>() != 1) problems.emplace_back(problem);
  };
  expect(R"sql(SELECT (SELECT count(*) FROM memories) = count(*)
                  AND (SELECT count(*) FROM outlines) = count(*)
               FROM memories JOIN outlines USING (row) JOIN term_lists USING (row))sql",
         "the index does not list the memories that the store has");
  expect("SELECT (SELECT count(*) FROM occurrences) = (SELECT total(length) FROM outlines)",
         "the keyword index does not hold the terms that it was given");
  expect(R"sql(SELECT (SELECT count(*) FROM vectors) = count(*)
                  AND (SELECT count(*) FROM outlines WHERE model > 0) = count(*)
               FROM outlines JOIN vectors
                 ON place = shelf << 32 | row AND vectors.model = outlines.model)sql",
         "the vectors are not those of the memories");
  return problems;
}

std::vector<Posting> SqliteIndex::postings(const Selection& selection, std::string_view term,
                                           Part part) {
  std::vector<Posting> postings;
  for (const Shelf shelf : shelves_of(selection)) {
    // The vocabulary table cannot skip to a row.
    auto rows =
        part.after == 0
            ? database_.query("SELECT doc FROM occurrences WHERE term = ?", token(shelf, term))
            : database_.query("SELECT rowid FROM terms WHERE terms MATCH ? AND rowid > ?",
                              '"' + token(shelf, term) + '"', part.after);
    for (const std::size_t start = postings.size();
         postings.size() - start < part.most && rows.next();) {
      const Key key = rows.integer(0);
      if (postings.empty() || postings.back().key != key) postings.push_back({key, 0});
      ++postings.back().count;
    }
  }
  if (!std::ranges::is_sorted(postings, {}, &Posting::key))
    std::ranges::sort(postings, {}, &Posting::key);
  return postings;
}

std::vector<Term> SqliteIndex::terms(const Selection& selection, std::string_view prefix,
                                     std::size_t most) {
  std::map<std::string, std::uint32_t> counts;
  for (const Shelf shelf : shelves_of(selection)) {
    for (const Term& term : terms_on(shelf, prefix, most)) counts[term.text] += term.memories;
  }
  std::vector<Term> terms;
  for (const auto& [text, memories] : counts) {
    if (terms.size() == most) break;
    terms.push_back({text, std::min(memories, Term::kMostCounted)});
  }
  return terms;
}

std::vector<Term> SqliteIndex::terms_on(Shelf shelf, std::string_view prefix, std::size_t most) {
  const std::size_t shelf_digits = token(shelf, "").size();
  std::vector<Term> terms;
  // Reads until a term has been counted enough, and returns whether that is why it stopped.
  const auto read_from = [&](const std::string& start) {
    auto rows = database_.query("SELECT term, doc FROM occurrences WHERE term >= ? AND term <= ?",
                                token(shelf, start), token(shelf, prefix) + '\xFF');
    for (Key last = 0; rows.next(); last = rows.integer(1)) {
      const std::string_view text = rows.bytes(0).substr(shelf_digits);
      if (terms.empty() || terms.back().text != text) {
        if (terms.size() == most) return false;
        terms.push_back({std::string(text), 1});
      } else if (rows.integer(1) != last && ++terms.back().memories == Term::kMostCounted) {
        return true;
      }
    }
    return false;
  };
  for (std::string start(prefix); read_from(start);) start = terms.back().text + ' ';
  return terms;
}

std::vector<Outline> SqliteIndex::outlines(const Selection& selection, std::span<const Key> keys,
                                           std::size_t limit) {
  const std::string sql =
      "SELECT length, thread, outlines.at FROM outlines JOIN memories USING (row) WHERE row = ? "
      "AND " +
      where(selection);
  std::vector<Outline> outlines;
  for (const Key key : keys) {
    if (outlines.size() == limit) break;
    auto found = selecting(database_.query(sql, key), selection);
    if (!found.next() || (selection.test && !selection.test(listed_memory(key)))) continue;
    outlines.push_back({key, found.get<std::uint32_t>(0),
                        found.is_null(1) ? std::nullopt : std::optional(found.integer(1)),
                        from_unix_ms(found.integer(2))});
  }
  return outlines;
}

std::string SqliteIndex::terms_of(Key key) {
  return database_.query("SELECT terms FROM term_lists WHERE row = ?", key)
      .first<std::string>()
      .value_or("");
}

std::vector<Key> SqliteIndex::said_in(const Selection& selection,
                                      std::span<const text::Period> periods, std::size_t limit) {
  std::string times = "FALSE";
  for (const text::Period& period : periods) {
    times += fmt::format(" OR {} <= at AND at < {}", unix_ms(period.begin), unix_ms(period.end));
  }
  const std::string sql =
      fmt::format("SELECT row FROM memories WHERE {} AND ({}) ORDER BY at DESC, row DESC LIMIT ?",
                  where(selection), times);
  auto rows = selecting(database_.query(sql), selection);
  rows.bind(limit);
  return rows.all<Key>();
}

std::vector<Key> SqliteIndex::end_of_thread(const ProjectId& project, std::string_view thread,
                                            std::size_t limit) {
  return database_
      .query(
          "SELECT row FROM outlines WHERE thread = ? ORDER BY at DESC, wall DESC, counter DESC "
          "LIMIT ?",
          thread_number(project, thread), limit)
      .all<Key>();
}

Neighbours SqliteIndex::neighbours(Key key, std::size_t reach) {
  const auto side = [&](char comparison, std::string_view order) {
    const std::string sql = fmt::format(
        R"sql(SELECT other.row FROM outlines AS own CROSS JOIN outlines AS other USING (thread)
              WHERE own.row = ?
                AND (other.at, other.wall, other.counter) {0} (own.at, own.wall, own.counter)
              ORDER BY other.at {1}, other.wall {1}, other.counter {1} LIMIT ?)sql",
        comparison, order);
    return database_.query(sql, key, reach).all<Key>();
  };
  return {.before = side('<', "DESC"), .after = side('>', "ASC")};
}

std::optional<belief::Memory> SqliteIndex::memory(Key key) {
  auto record = database_.query("SELECT record FROM memories WHERE row = ?", key);
  if (!record.next()) return std::nullopt;
  return decode_memory(record.bytes(0));
}

std::optional<Key> SqliteIndex::key_of(const EventId& id) {
  return database_.query("SELECT row FROM events WHERE id = ?", id).first<Key>();
}

}  // namespace sayso::store
