#pragma once

#include "postgres/connection.h"
#include "store/queue.h"

namespace sayso::postgres {

class Queue final : public store::Queue {
 public:
  explicit Queue(Connection& connection) : connection_(connection) {}

  void put(const store::Job& job, std::string_view upload) override;
  bool update(const store::Job& job) override;
  void remove(const ProjectId& project, const log::SourceKey& document) override;

  std::optional<store::Job> find(const ProjectId& project, const log::SourceKey& document) override;
  std::optional<store::Job> next(store::Stage first, store::Stage last, Instant now) override;
  std::vector<store::Job> jobs() override;
  std::string upload(const store::Job& job) override;

 private:
  Connection& connection_;
};

}  // namespace sayso::postgres
