#include "store/sqlite_tables.h"

#include <algorithm>
#include <functional>
#include <set>
#include <utility>

#include "store/sqlite_schema.h"

namespace sayso::store {
namespace {

using sqlite::Atomic;
using sqlite::Mode;

class SqliteTransaction final : public Transaction {
 public:
  explicit SqliteTransaction(Tables& tables)
      : tables_(tables), atomic_(tables.database, Mode::write) {
    tables_.update_registry();
  }
  SqliteTransaction(const SqliteTransaction&) = delete;
  SqliteTransaction& operator=(const SqliteTransaction&) = delete;
  ~SqliteTransaction() override {
    if (!committed_) tables_.forget_registry();
  }

  bool append(const log::Event& event) override {
    if (!tables_.events.insert(event)) return false;
    tables_.projections.add_lookups(event);
    touched_.push_back(event.id);
    if (log::is_registry_type(event.header.type)) {
      tables_.registry.apply(event);
      for (const ProjectId& id : unsettled_by(event, tables_.registry)) unsettled_.insert(id);
    }
    return true;
  }

  void fold() override {
    for (const ProjectId& project : std::exchange(unsettled_, {})) {
      for (const EventId& id : tables_.events.ids_in(project)) touched_.push_back(id);
    }
    if (touched_.empty()) return;
    fold_clusters(tables_, tables_.registry, stored_policy(tables_.database),
                  std::exchange(touched_, {}), std::bind_front(&Tables::write, &tables_));
  }

  void commit() override {
    fold();
    atomic_.commit();
    committed_ = true;
  }

  std::optional<Head> head(const log::Stream& stream) override {
    return tables_.events.head(stream);
  }
  log::Clock latest_clock(Instant horizon) override { return tables_.events.latest_clock(horizon); }
  std::optional<EventId> find_source(const ProjectId& project, const log::SourceKey& key) override {
    return tables_.projections.find_source(project, key);
  }
  std::optional<EventId> find_claim(const ProjectId& project,
                                    const log::Statement& statement) override {
    return tables_.projections.find_claim(project, statement);
  }
  std::vector<EventId> find_words(const ProjectId& project, std::string_view text) override {
    return tables_.projections.find_words(project, text);
  }
  bool was_erased(const ProjectId& project, std::string_view text) override {
    return tables_.events.was_erased(project, text);
  }
  void set_local(std::string_view name, std::string_view value) override {
    set_local_value(tables_.database, name, value);
  }
  void remove_local(std::string_view name) override {
    tables_.database.run("DELETE FROM local WHERE name = ?", name);
  }

 private:
  Tables& tables_;
  Atomic atomic_;
  std::vector<EventId> touched_;
  std::set<ProjectId> unsettled_;
  bool committed_ = false;
};

}  // namespace

std::unique_ptr<Transaction> Tables::begin() { return std::make_unique<SqliteTransaction>(*this); }

void Tables::write(std::span<const log::Event> cluster, const belief::Folded& folded) {
  std::set<EventId> standing;
  for (const belief::Memory& memory : folded.memories) {
    projections.put(memory);
    standing.insert(memory.id);
  }
  // What merely lapsed, as an old passage does, may be said again and needs no scrub.
  const bool is_purge = std::ranges::any_of(cluster, [](const log::Event& member) {
    return member.header.type == log::EventType::tombstone &&
           member.header.channel != log::Channel::automatic;
  });
  for (const log::Event& member : cluster) {
    if (!standing.contains(member.id)) projections.remove(member.id);
    if (!folded.erased.contains(member.id)) continue;
    events.erase(member);
    if (is_purge) events.ban(member);
    if (is_purge && member.content && member.content->statement.document) {
      queue.remove(member.project(), member.content->origin.source_key.value_or(log::SourceKey{}));
    }
    projections.remove_content_lookups(member.id);
  }
}

void Tables::forget_registry() {
  registry = {};
  registry_row_ = 0;
}

const belief::Registry& Tables::loaded_registry() {
  if (registry_row_ == 0) update_registry();
  return registry;
}

}  // namespace sayso::store
