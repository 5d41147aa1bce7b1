#include "store/sqlite_store.h"

#include <functional>
#include <map>
#include <utility>

#include "base/error.h"
#include "base/platform.h"
#include "store/salvage.h"
#include "store/sqlite_journal.h"
#include "store/sqlite_schema.h"
#include "store/sqlite_tables.h"

namespace sayso::store {
namespace {

using belief::Memory;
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

class SqliteStore final : public Store {
 public:
  explicit SqliteStore(std::unique_ptr<Tables> tables) : tables_(std::move(tables)) {}

  std::unique_ptr<Transaction> begin() override { return tables_->begin(); }
  std::unique_ptr<Snapshot> snapshot() override {
    return std::make_unique<SqliteSnapshot>(tables_->database);
  }
  const belief::Registry& registry() override { return tables_->loaded_registry(); }
  void refresh() override { tables_->update_registry(); }

  std::optional<log::Event> event(const EventId& id) override { return tables_->event(id); }
  std::vector<EventId> linking_to(const EventId& id) override { return tables_->linking_to(id); }
  std::vector<EventId> on_subject(const ProjectId& project, std::string_view key) override {
    return tables_->on_subject(project, key);
  }
  std::vector<EventId> citing(const EventId& id) override {
    return tables_->projections.citing(id);
  }
  std::uint64_t count_events() override { return tables_->events.count(); }
  void each_envelope(const std::function<void(const EventId&, log::Envelope)>& visit) override {
    tables_->events.each_envelope(visit);
  }
  std::vector<StreamState> streams(const ProjectId& project) override {
    return tables_->events.streams(project);
  }
  void each_in_stream(const log::Stream& stream, const Head& after,
                      const EnvelopeVisitor& visit) override {
    tables_->events.each_in_stream(stream, after, visit);
  }

  std::optional<Memory> memory(const EventId& id) override {
    if (auto found = tables_->projections.memory(id)) return found;
    const auto earlier = said_before(*this, id);
    return earlier ? memory(*earlier) : std::nullopt;
  }
  std::vector<Memory> memories_by_prefix(std::string_view hex,
                                         const std::vector<ProjectId>& projects,
                                         std::size_t limit) override {
    return tables_->projections.by_prefix(hex, projects, limit);
  }
  std::vector<Memory> memories(const Selection& selection, Order order,
                               std::size_t limit) override {
    return tables_->projections.select(selection, order, limit);
  }
  void each_memory(const Selection& selection, Order order, const MemoryVisitor& visit) override {
    tables_->projections.each(selection, order, visit);
  }
  std::uint64_t count_memories(const Selection& selection) override {
    return tables_->projections.count(selection);
  }
  std::vector<Memory> predecessors(const EventId& id) override {
    return tables_->projections.predecessors(id);
  }
  bool has_subject(const Selection& selection, std::string_view subject_key,
                   log::Channel rank) override {
    return tables_->projections.has_subject(selection, subject_key, rank);
  }
  std::vector<Memory> records(const log::SourceKey& key) override {
    return tables_->projections.records(key);
  }
  std::vector<Memory> records(std::string_view subject_key, std::size_t limit) override {
    return tables_->projections.records(subject_key, limit);
  }
  Index& index() override { return tables_->projections.index(); }
  Queue& queue() override { return tables_->queue; }

  std::optional<std::string> local(std::string_view name) override {
    return local_value(tables_->database, name);
  }
  std::map<std::string, std::string> locals(std::string_view prefix) override {
    std::map<std::string, std::string> values;
    auto row = tables_->database.query("SELECT name, value FROM local WHERE name >= ? AND name < ?",
                                       prefix, std::string(prefix) + '\xFF');
    while (row.next()) values.emplace(row.bytes(0), row.bytes(1));
    return values;
  }
  std::string incarnation() override {
    const Path& file = tables_->database.file();
    return file_identity(file).value_or(file.string());
  }

  belief::Policy policy() override { return stored_policy(tables_->database); }
  void set_policy(belief::Policy policy, const Progress& progress) override {
    Atomic atomic(tables_->database, Mode::write);
    store_policy(tables_->database, policy);
    fold_all("folding", progress, std::bind_front(&Tables::write, tables_.get()));
    atomic.commit();
  }

  void rebuild(const Progress& progress) override {
    Atomic atomic(tables_->database, Mode::write);
    tables_->projections.reset();
    tables_->events.each_envelope([&](const EventId& /*id*/, log::Envelope envelope) {
      tables_->projections.add_lookups(log::unpack(std::move(envelope)));
    });
    fold_all("folding", progress, std::bind_front(&Tables::write, tables_.get()));
    stamp_projections(tables_->database);
    atomic.commit();
    tables_->projections.index().discard_packs();
  }

  void scrub() override {
    const auto ticket = tables_->events.scrub_ticket();
    if (!ticket) return;
    tables_->projections.index().scrub();
    tables_->database.run("VACUUM");
    if (tables_->database.query("PRAGMA wal_checkpoint(TRUNCATE)").first<int>() != 0) {
      throw Error(Failure::busy, "a reader keeps erased text in the store's journal",
                  "run `sayso upkeep` when it has finished");
    }
    tables_->projections.index().discard_packs();
    tables_->events.close_scrub_ticket(*ticket);
  }

  std::vector<std::string> check(const Progress& progress) override {
    auto problems = tables_->database.query("PRAGMA integrity_check(10)").all<std::string>();
    std::erase(problems, "ok");
    for (std::string& problem : tables_->projections.index().check()) {
      problems.push_back(std::move(problem));
    }
    const SqliteSnapshot snapshot(tables_->database);
    fold_all("checking beliefs", progress, [&](auto cluster, const belief::Folded& folded) {
      compare(cluster, folded, problems);
    });
    return problems;
  }

 private:
  void fold_all(std::string_view job, const Progress& progress, const ClusterVisitor& visit) {
    const std::vector<EventId> ids = tables_->events.ids();
    tables_->update_registry();
    std::uint64_t done = 0;
    fold_clusters(*tables_, tables_->registry, policy(), ids,
                  [&](auto cluster, const belief::Folded& folded) {
                    visit(cluster, folded);
                    progress(job, done += cluster.size(), ids.size());
                  });
  }

  void compare(std::span<const log::Event> cluster, const belief::Folded& folded,
               std::vector<std::string>& problems) {
    std::map<EventId, std::optional<Memory>> expected;
    for (const Memory& belief : folded.memories) expected[belief.id] = belief;
    for (const log::Event& member : cluster) {
      if (tables_->projections.memory(member.id) != expected[member.id]) {
        problems.push_back("memory " + member.id.short_hex() + " is not what the log folds to");
      }
      if (member.header.content_hash && !member.content && !folded.erased.contains(member.id) &&
          !local(loss_mark(member.id))) {
        problems.push_back("event " + member.id.short_hex() + " has no content and no tombstone");
      }
    }
  }

  std::unique_ptr<Tables> tables_;
};

void create(Tables& tables) {
  Atomic atomic(tables.database, Mode::write);
  if (!is_blank(tables.database)) return;  // Another process was first.
  create_log_tables(tables.database);
  tables.projections.reset();
  stamp_projections(tables.database);
  atomic.commit();
}

std::unique_ptr<Tables> connect_to_write(const Path& file, std::chrono::milliseconds patience) {
  const bool is_shared = sharer_of(file).has_value();
  if (is_shared) leave_wal(file);
  auto tables = std::make_unique<Tables>(file, Mode::write, patience);
  // EXTRA is FULL with a WAL. Without one, it also waits until the journal is gone from the disk.
  tables->database.script(R"sql(
    PRAGMA synchronous = EXTRA;
    PRAGMA fullfsync = ON;
    PRAGMA secure_delete = ON;
    PRAGMA journal_size_limit = 4194304;
    PRAGMA cache_size = -16384;
  )sql");
  if (is_blank(tables->database)) {
    // A page of the usual 4 KiB leaves a ninth of its room unused between vectors.
    tables->database.run("PRAGMA page_size = 8192");
    // Only a new store takes up a WAL: one that has left it may be shared from the other side, as
    // a container's folder is by its host.
    if (!is_shared) tables->database.use_wal();
    create(*tables);
  }
  return tables;
}

std::unique_ptr<Tables> connect_to_read(const Path& file, std::chrono::milliseconds patience) {
  std::error_code unreadable;
  if (std::filesystem::exists(file, unreadable) || unreadable) {
    auto tables = std::make_unique<Tables>(file, Mode::read, patience);
    if (!is_blank(tables->database)) {
      // A reader seldom wants a page twice, and a copy into a used buffer is cheaper than a fault.
      tables->database.run("PRAGMA cache_size = -512");
      return tables;
    }
  }
  return connect_to_write({}, patience);
}

std::unique_ptr<Tables> connect(const Path& file, Access access,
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

std::unique_ptr<Store> open_sqlite_store(const Path& file, Access access,
                                         std::chrono::milliseconds patience) {
  auto tables = connect(file, access, patience);
  check_stamp(tables->database);
  if (access != Access::repair && !projections_are_current(tables->database)) {
    throw Error(Failure::damaged, "the store's indexes were made by another release",
                "run `sayso rebuild`");
  }
  return std::make_unique<SqliteStore>(std::move(tables));
}

}  // namespace sayso::store
