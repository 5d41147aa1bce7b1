#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "store/sqlite.h"
#include "store/sqlite_index.h"
#include "store/store.h"

namespace sayso::store {

/// The tables that are made from the log and can be made again: look-ups over events, and memories.
class SqliteProjections {
 public:
  explicit SqliteProjections(sqlite::Database& database) : database_(database), index_(database) {}

  /// Replaces the tables, the index's too, with empty ones.
  void reset();
  [[nodiscard]] SqliteIndex& index() { return index_; }

  /// Enters an event of the log in the look-ups.
  void add_lookups(const log::Event& event);
  void remove_content_lookups(const EventId& id);

  [[nodiscard]] std::vector<EventId> linking_to(const EventId& id);
  [[nodiscard]] std::vector<EventId> citing(const EventId& id);
  [[nodiscard]] std::vector<EventId> on_subject(const ProjectId& project,
                                                std::string_view subject_key);
  [[nodiscard]] std::optional<EventId> find_source(const ProjectId& project,
                                                   const log::SourceKey& key);
  [[nodiscard]] std::optional<EventId> find_claim(const ProjectId& project,
                                                  const log::Statement& statement);
  [[nodiscard]] std::vector<EventId> find_words(const ProjectId& project, std::string_view text);

  /// Writes nothing if the memory is as it was.
  void put(const belief::Memory& memory);
  void remove(const EventId& id);

  [[nodiscard]] std::optional<belief::Memory> memory(const EventId& id);
  [[nodiscard]] std::vector<belief::Memory> by_prefix(std::string_view hex,
                                                      const std::vector<ProjectId>& projects,
                                                      std::size_t limit);
  [[nodiscard]] std::vector<belief::Memory> select(const Selection& selection, Order order,
                                                   std::size_t limit);
  void each(const Selection& selection, Order order, const MemoryVisitor& visit);
  [[nodiscard]] std::uint64_t count(const Selection& selection);
  [[nodiscard]] std::vector<belief::Memory> predecessors(const EventId& id);
  [[nodiscard]] bool has_subject(const Selection& selection, std::string_view subject_key,
                                 log::Channel rank);
  [[nodiscard]] std::vector<belief::Memory> records(const log::SourceKey& key);
  [[nodiscard]] std::vector<belief::Memory> records(std::string_view subject_key,
                                                    std::size_t limit);

 private:
  [[nodiscard]] std::int64_t row_of(const EventId& id);
  [[nodiscard]] std::vector<EventId> filed_under(std::string_view target);
  void visit_first(std::size_t limit, const Selection& selection, Order order,
                   const MemoryVisitor& visit);

  sqlite::Database& database_;
  SqliteIndex index_;
};

}  // namespace sayso::store
