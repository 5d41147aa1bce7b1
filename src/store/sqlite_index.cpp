#include "store/sqlite_index.h"

#include "text/terms.h"

namespace sayso::store {

void SqliteIndex::reset() {
  database_.script(R"sql(
    DROP TABLE IF EXISTS terms;
    CREATE VIRTUAL TABLE terms USING fts5 (terms, tokenize = 'ascii');
  )sql");
}

void SqliteIndex::add(std::int64_t row, const belief::Memory& memory) {
  std::string terms;
  for (const std::string& term : text::index_terms(memory.statement.text)) terms += term + ' ';
  database_.run("INSERT INTO terms (rowid, terms) VALUES (?, ?)", row, terms);
}

void SqliteIndex::remove(std::int64_t row) {
  database_.run("DELETE FROM terms WHERE rowid = ?", row);
}

void SqliteIndex::scrub() { database_.run("INSERT INTO terms (terms) VALUES ('optimize')"); }

std::vector<std::string> SqliteIndex::check() {
  database_.run("INSERT INTO terms (terms) VALUES ('integrity-check')");
  return {};
}

}  // namespace sayso::store
