#include "store/sqlite_store.h"

#include <utility>

#include "base/error.h"
#include "base/platform.h"
#include "store/scrub.h"
#include "store/sqlite_journal.h"
#include "store/sqlite_local.h"
#include "store/sqlite_log.h"
#include "store/sqlite_projections.h"
#include "store/sqlite_queue.h"
#include "store/sqlite_schema.h"
#include "store/sqlite_tables.h"

namespace sayso::store {
namespace {

using sqlite::Atomic;
using sqlite::Mode;

class SqliteSnapshot final : public Snapshot {
 public:
  explicit SqliteSnapshot(sqlite::Database& database) {
    // Inside a transaction or another snapshot, reads see one state already.
    if (!database.in_transaction()) atomic_.emplace(database, Mode::read);
  }

 private:
  std::optional<Atomic> atomic_;
};

class SqliteLock final : public WriteLock {
 public:
  explicit SqliteLock(sqlite::Database& database) : atomic_(database, Mode::write) {}

  void commit() override { atomic_.commit(); }

 private:
  Atomic atomic_;
};

class SqliteStore final : public TableStore {
 public:
  SqliteStore(const Path& file, Mode mode, std::chrono::milliseconds patience)
      : database(file, mode, patience) {}

  EventLog& events() override { return events_; }
  Projections& projections() override { return projections_; }
  LocalState& local_state() override { return local_; }
  Index& index() override { return projections_.index(); }
  Queue& queue() override { return queue_; }

  std::unique_ptr<Snapshot> snapshot() override {
    return std::make_unique<SqliteSnapshot>(database);
  }
  std::string incarnation() override {
    return file_identity(database.file()).value_or(database.file().string());
  }

  void rebuild(const Progress& progress) override {
    TableStore::rebuild(progress);
    projections_.index().discard_packs();
  }

  void scrub() override {
    const auto ticket = local(kScrubTicket);
    if (!ticket) return;
    projections_.index().scrub();
    database.run("VACUUM");
    if (database.query("PRAGMA wal_checkpoint(TRUNCATE)").first<int>() != 0) {
      throw Error(Failure::busy, "a reader keeps erased text in the store's journal",
                  "run `sayso upkeep` when it has finished");
    }
    projections_.index().discard_packs();
    // An erasure since the ticket was read has replaced it, and needs a scrub of its own.
    database.run("DELETE FROM local WHERE name = ? AND value = ?", kScrubTicket,
                 sqlite::Blob{*ticket});
  }

  sqlite::Database database;

 protected:
  std::unique_ptr<WriteLock> lock() override { return std::make_unique<SqliteLock>(database); }

  std::vector<std::string> check_storage() override {
    auto problems = database.query("PRAGMA integrity_check(10)").all<std::string>();
    std::erase(problems, "ok");
    for (std::string& problem : projections_.index().check())
      problems.push_back(std::move(problem));
    return problems;
  }

 private:
  SqliteLog events_{database};
  SqliteProjections projections_{database};
  SqliteLocal local_{database};
  SqliteQueue queue_{database};
};

void create(SqliteStore& store) {
  Atomic atomic(store.database, Mode::write);
  if (!is_blank(store.database)) return;  // Another process was first.
  create_log_tables(store.database);
  store.projections().reset();
  atomic.commit();
}

std::unique_ptr<SqliteStore> connect_to_write(const Path& file,
                                              std::chrono::milliseconds patience) {
  const bool is_shared = sharer_of(file).has_value();
  if (is_shared) leave_wal(file);
  auto store = std::make_unique<SqliteStore>(file, Mode::write, patience);
  // EXTRA is FULL with a WAL. Without one, it also waits until the journal is gone from the disk.
  store->database.script(R"sql(
    PRAGMA synchronous = EXTRA;
    PRAGMA fullfsync = ON;
    PRAGMA secure_delete = ON;
    PRAGMA journal_size_limit = 4194304;
    PRAGMA cache_size = -16384;
  )sql");
  if (is_blank(store->database)) {
    // A page of the usual 4 KiB leaves a ninth of its room unused between vectors.
    store->database.run("PRAGMA page_size = 8192");
    // Only a new store takes up a WAL: one that has left it may be shared from the other side, as
    // a container's folder is by its host.
    if (!is_shared) store->database.use_wal();
    create(*store);
  }
  return store;
}

std::unique_ptr<SqliteStore> connect_to_read(const Path& file, std::chrono::milliseconds patience) {
  std::error_code unreadable;
  if (std::filesystem::exists(file, unreadable) || unreadable) {
    auto store = std::make_unique<SqliteStore>(file, Mode::read, patience);
    if (!is_blank(store->database)) {
      // A reader seldom wants a page twice, and a copy into a used buffer is cheaper than a fault.
      store->database.run("PRAGMA cache_size = -512");
      return store;
    }
  }
  return connect_to_write({}, patience);
}

std::unique_ptr<SqliteStore> connect(const Path& file, Access access,
                                     std::chrono::milliseconds patience) {
  if (access != Access::read) return connect_to_write(file, patience);
  try {
    return connect_to_read(file, patience);
  } catch (const Error& error) {
    if (error.failure() != Failure::system || !awaits_writer(file)) throw;
  }
  connect_to_write(file, patience).reset();
  return connect_to_read(file, patience);
}

}  // namespace

std::unique_ptr<TableStore> open_sqlite_tables(const Path& file, Access access,
                                               std::chrono::milliseconds patience) {
  auto store = connect(file, access, patience);
  check_stamp(store->database);
  if (access != Access::repair && !projections_are_current(store->database)) {
    throw foreign_projections();
  }
  return store;
}

std::unique_ptr<Store> open_sqlite_store(const Path& file, Access access,
                                         std::chrono::milliseconds patience) {
  return open_sqlite_tables(file, access, patience);
}

}  // namespace sayso::store
