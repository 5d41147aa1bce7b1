#include "postgres/connection.h"

#include <fmt/format.h>
#include <libpq-fe.h>
#include <poll.h>

#include <algorithm>
#include <array>
#include <utility>

#include "base/error.h"

namespace sayso::postgres {
namespace {

/// Few enough that their answers fit in the socket's buffers while we are still sending.
constexpr std::size_t kMostAwaited = 512;
constexpr int kBinary = 1;

using Result = std::unique_ptr<PGresult, decltype(&PQclear)>;

bool is_success(const PGresult* result) {
  const ExecStatusType status = PQresultStatus(result);
  return status == PGRES_COMMAND_OK || status == PGRES_TUPLES_OK || status == PGRES_PIPELINE_SYNC;
}

std::string first_line(std::string_view message) {
  return std::string(message.substr(0, message.find('\n')));
}

/// Of a failure that the server reports, only the first part is given: the detail may quote a row.
Error error_of(const std::string& name, const PGconn* handle, const PGresult* result) {
  const char* code = PQresultErrorField(result, PG_DIAG_SQLSTATE);
  if (code == nullptr) {
    return {Failure::busy,
            fmt::format("cannot reach {}: {}", name, first_line(PQerrorMessage(handle))),
            "check that it runs and that the URL is right, and try again"};
  }
  const auto is_among = [&](std::initializer_list<std::string_view> classes) {
    return std::ranges::any_of(classes,
                               [&](auto each) { return std::string_view(code).starts_with(each); });
  };
  if (is_among({"55P03"})) {
    return {Failure::busy, name + " is locked by another process",
            "try again when it has finished"};
  }
  const std::string cause =
      fmt::format("{} says: {}", name, PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY));
  // Lost, turned standby, idle for too long, deadlocked, out of resources, or shutting down.
  if (is_among({"08", "25006", "25P03", "40", "53", "57"}))
    return {Failure::busy, cause, "try again"};
  // A missing table, or corruption.
  if (is_among({"42P01", "XX"})) {
    return {Failure::damaged, cause, "run `sayso rebuild`, or restore the database"};
  }
  return {Failure::system, cause, "check the role's rights, and that pgvector 0.8 is installed"};
}

/// A server says nothing unasked but that it is closing.
bool has_hung_up(const PGconn* idle) {
  pollfd socket{.fd = PQsocket(idle), .events = POLLIN};
  return ::poll(&socket, 1, 0) > 0;
}

}  // namespace

const std::vector<Row>& Rows::rows() const {
  if (!answer_->result) connection_->wait();
  if (!answer_->result) connection_->fail(nullptr);
  return answer_->rows;
}

Connection::Connection(Address address, std::string greeting)
    : address_(std::move(address)), greeting_(std::move(greeting)), handle_(nullptr, PQfinish) {}

void Connection::script(const std::string& sql) {
  wait();
  ensure_open();
  execute(sql);
}

void Connection::wait() {
  if (awaited_.empty()) return;
  const auto next_result = [&] {
    Result result(PQgetResult(handle_.get()), PQclear);
    if (!is_success(result.get())) fail(result.get());
    return result;
  };
  require(PQpipelineSync(handle_.get()));
  std::vector<Result> results;
  while (results.size() < awaited_.size()) {
    results.push_back(next_result());
    PQclear(PQgetResult(handle_.get()));  // The null that ends each statement's results.
  }
  next_result();  // The sync's.

  for (std::size_t at = 0; at < results.size(); ++at) {
    auto& [result, rows] = *awaited_[at].answer_;
    result = std::move(results[at]);
    for (int row = 0; row < PQntuples(result.get()); ++row) rows.emplace_back(result.get(), row);
  }
  awaited_.clear();
}

Rows Connection::send(std::string_view sql, std::initializer_list<Parameter> parameters) {
  if (awaited_.size() >= kMostAwaited) wait();
  ensure_open();
  const int count = static_cast<int>(parameters.size());
  std::vector<Oid> types;
  std::vector<const char*> values;
  std::vector<int> sizes;
  for (const auto& [type, bytes] : parameters) {
    types.push_back(static_cast<Oid>(type));
    values.push_back(bytes ? bytes->data() : nullptr);
    sizes.push_back(bytes ? static_cast<int>(bytes->size()) : 0);
  }
  const std::vector<int> formats(parameters.size(), kBinary);

  auto statement = statement_names_.find(sql);
  if (statement == statement_names_.end()) {
    statement = statement_names_.emplace(sql, std::to_string(statement_names_.size())).first;
    require(PQsendPrepare(handle_.get(), statement->second.c_str(), statement->first.c_str(), count,
                          types.data()));
    awaited_.push_back(Rows(*this));
  }
  require(PQsendQueryPrepared(handle_.get(), statement->second.c_str(), count, values.data(),
                              sizes.data(), formats.data(), kBinary));
  awaited_.push_back(Rows(*this));
  return awaited_.back();
}

void Connection::ensure_open() {
  if (transaction_ != 0) {
    if (!handle_) fail(nullptr);
  } else if (!handle_ || (awaited_.empty() && has_hung_up(handle_.get()))) {
    open();
  }
}

void Connection::open() {
  close();
  // The URL comes last, so that it overrides the rest. Those notice a dead host in half a minute.
  constexpr std::array kKeywords = {"fallback_application_name",
                                    "connect_timeout",
                                    "keepalives_idle",
                                    "keepalives_interval",
                                    "tcp_user_timeout",
                                    "dbname",
                                    static_cast<const char*>(nullptr)};
  const std::array<const char*, kKeywords.size()> values = {
      "sayso", "10", "10", "5", "30000", address_.url().c_str()};
  handle_.reset(PQconnectdbParams(kKeywords.data(), values.data(), 1));
  if (PQstatus(handle_.get()) != CONNECTION_OK) fail(nullptr);
  PQsetNoticeProcessor(handle_.get(), [](void* /*context*/, const char* /*notice*/) {}, nullptr);
  execute(greeting_);
}

void Connection::close() {
  handle_.reset();
  statement_names_.clear();
  awaited_.clear();
}

void Connection::execute(const std::string& sql) {
  require(PQexitPipelineMode(handle_.get()));
  const Result result(PQexec(handle_.get(), sql.c_str()), PQclear);
  if (!is_success(result.get())) fail(result.get());
  require(PQenterPipelineMode(handle_.get()));
}

void Connection::require(int libpq_success) {
  if (libpq_success == 0) fail(nullptr);
}

void Connection::fail(const pg_result* result) {
  if (!handle_)
    throw Error(Failure::busy, "the connection to " + name() + " was lost", "try again");
  const Error error = error_of(name(), handle_.get(), result);
  close();
  throw Error(error);
}

Atomic::Atomic(Connection& connection, std::string_view begin) : connection_(&connection) {
  if (connection.transaction_ != 0) {
    throw Error(Failure::system, "a transaction was begun within another",
                "report this as a bug in sayso");
  }
  connection.wait();
  connection.send(begin, {});
  connection.transaction_ = ++connection.transactions_begun_;
}

Atomic::~Atomic() {
  if (connection_ == nullptr) return;
  try {
    connection_->run("ROLLBACK");
    connection_->wait();
  } catch (const std::exception&) {
    connection_->close();
  }
  connection_->transaction_ = 0;
}

void Atomic::commit() {
  connection_->run("COMMIT");
  try {
    connection_->wait();
  } catch (const Error& error) {
    if (error.failure() != Failure::busy) throw;
    throw Error(Failure::busy,
                "the write was not confirmed, and may or may not be stored: " + error.cause(),
                "try again");
  }
  std::exchange(connection_, nullptr)->transaction_ = 0;
}

}  // namespace sayso::postgres
