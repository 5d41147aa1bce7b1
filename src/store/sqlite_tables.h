#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <span>

#include "store/refold.h"
#include "store/sqlite_log.h"
#include "store/sqlite_projections.h"
#include "store/sqlite_queue.h"

namespace sayso::store {

/// One connection, and all that is kept through it.
class Tables final : public EventGraph {
 public:
  Tables(const Path& file, sqlite::Mode mode, std::chrono::milliseconds patience)
      : database(file, mode, patience) {}

  std::optional<log::Event> event(const EventId& id) override { return events.event(id); }
  std::vector<EventId> linking_to(const EventId& id) override { return projections.linking_to(id); }
  std::vector<EventId> on_subject(const ProjectId& project, std::string_view key) override {
    return projections.on_subject(project, key);
  }

  [[nodiscard]] std::unique_ptr<Transaction> begin();
  /// Makes the projections of a cluster what it folds to, and erases what the fold says to.
  void write(std::span<const log::Event> cluster, const belief::Folded& folded);

  /// Reads what other processes have added to the registry.
  void update_registry() { registry_row_ = events.feed(registry, registry_row_); }
  /// For when it has applied events that were then rolled back.
  void forget_registry();
  [[nodiscard]] const belief::Registry& loaded_registry();

  sqlite::Database database;
  SqliteLog events{database};
  SqliteProjections projections{database};
  SqliteQueue queue{database};
  belief::Registry registry;

 private:
  std::int64_t registry_row_ = 0;
};

}  // namespace sayso::store
