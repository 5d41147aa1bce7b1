#pragma once

#include "store/queue.h"
#include "store/sqlite.h"

namespace sayso::store {

/// Its tables are made by the first job, so a store that has had none is as it always was.
class SqliteQueue final : public Queue {
 public:
  explicit SqliteQueue(sqlite::Database& database) : database_(database) {}

  void put(const Job& job, std::string_view upload) override;
  bool update(const Job& job) override;
  void remove(const ProjectId& project, const log::SourceKey& document) override;

  std::optional<Job> find(const ProjectId& project, const log::SourceKey& document) override;
  std::optional<Job> next(Stage first, Stage last, Instant now) override;
  std::vector<Job> jobs() override;
  std::string upload(const Job& job) override;

 private:
  [[nodiscard]] bool has_tables();
  template <typename... Values>
  [[nodiscard]] std::vector<Job> select(std::string_view clauses, const Values&... values);

  sqlite::Database& database_;
};

}  // namespace sayso::store
