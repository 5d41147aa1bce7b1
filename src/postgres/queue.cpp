#include "postgres/queue.h"

#include <algorithm>
#include <iterator>

namespace sayso::postgres {
namespace {

using store::Job;
using store::Stage;

Job job_in(const Row& row) {
  return {row.integer(0),
          row.get<ProjectId>(1),
          row.get<log::SourceKey>(2),
          row.get<Stage>(3),
          {row.get<Instant>(4), row.get<std::uint32_t>(5)},
          row.get<std::uint32_t>(6),
          row.get<Instant>(7)};
}

std::optional<Job> first_of(const Rows& rows) {
  return rows.empty() ? std::nullopt : std::optional(job_in(rows.front()));
}

}  // namespace

void Queue::put(const Job& job, std::string_view upload) {
  remove(job.project, job.document);
  connection_.run(R"sql(
    WITH added AS (INSERT INTO jobs VALUES (DEFAULT, $1, $2, $3, $4, $5, $6, $7) RETURNING number)
    INSERT INTO uploads SELECT number, $1, $8 FROM added WHERE length($8) > 0)sql",
                  job.project, job.document, job.stage, job.read_through.wall,
                  job.read_through.counter, job.attempts, job.taken_until, upload);
}

bool Queue::update(const Job& job) {
  if (job.stage > Stage::chunking)
    connection_.run("DELETE FROM uploads WHERE job = $1", job.number);
  const Rows updated = connection_.query(R"sql(
    UPDATE jobs SET stage = $2, read_wall = $3, read_counter = $4, attempts = $5, taken_until = $6
    WHERE number = $1 RETURNING number)sql",
                                         job.number, job.stage, job.read_through.wall,
                                         job.read_through.counter, job.attempts, job.taken_until);
  return !updated.empty();
}

void Queue::remove(const ProjectId& project, const log::SourceKey& document) {
  connection_.run(R"sql(
    WITH removed AS (DELETE FROM jobs WHERE project = $1 AND document = $2 RETURNING number)
    DELETE FROM uploads WHERE job = (SELECT number FROM removed))sql",
                  project, document);
}

std::optional<Job> Queue::find(const ProjectId& project, const log::SourceKey& document) {
  return first_of(connection_.query("SELECT * FROM jobs WHERE project = $1 AND document = $2",
                                    project, document));
}

std::optional<Job> Queue::next(Stage first, Stage last, Instant now) {
  return first_of(connection_.query(R"sql(
    SELECT * FROM jobs WHERE stage BETWEEN $1 AND $2 AND taken_until <= $3
    ORDER BY stage DESC, number LIMIT 1)sql",
                                    first, last, now));
}

std::vector<Job> Queue::jobs() {
  std::vector<Job> jobs;
  std::ranges::transform(connection_.query("SELECT * FROM jobs ORDER BY number"),
                         std::back_inserter(jobs), job_in);
  return jobs;
}

std::string Queue::upload(const Job& job) {
  return connection_.query("SELECT bytes FROM uploads WHERE job = $1", job.number)
      .first<std::string>()
      .value_or("");
}

}  // namespace sayso::postgres
