// A typed layer over libpq's pipeline: statements are sent without waiting, and a round trip is
// made only when a result is read. Any failure closes the connection, which rolls back whatever was
// open. The next statement outside that transaction connects again.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "postgres/address.h"
#include "postgres/parameter.h"
#include "postgres/row.h"

struct pg_conn;

namespace sayso::postgres {

class Connection;

/// The result of a statement. Reading it waits for it, and throws if any statement so far failed.
class Rows {
 public:
  [[nodiscard]] auto begin() const { return rows().begin(); }
  [[nodiscard]] auto end() const { return rows().end(); }
  [[nodiscard]] std::size_t size() const { return rows().size(); }
  [[nodiscard]] bool empty() const { return rows().empty(); }
  [[nodiscard]] Row front() const { return rows().at(0); }

  template <typename T>
  [[nodiscard]] std::optional<T> first() const {
    return empty() ? std::nullopt : front().unless_null<T>(0);
  }

  template <typename T>
  [[nodiscard]] std::vector<T> all() const {
    std::vector<T> values;
    for (const Row& row : rows()) values.push_back(row.get<T>(0));
    return values;
  }

 private:
  friend Connection;

  struct Answer {
    std::shared_ptr<const pg_result> result;
    std::vector<Row> rows;
  };

  explicit Rows(Connection& connection) : connection_(&connection) {}
  [[nodiscard]] const std::vector<Row>& rows() const;

  Connection* connection_;
  std::shared_ptr<Answer> answer_ = std::make_shared<Answer>();
};

/// For one thread at a time. What may pass, such as a restart of the server, is Failure::busy.
class Connection {
 public:
  /// It connects on first use, and runs the script `greeting` each time that it does.
  Connection(Address address, std::string greeting);

  /// Statements are prepared once and kept.
  template <typename... Values>
  [[nodiscard]] Rows query(std::string_view sql, const Values&... values) {
    return send(sql, {parameter(values)...});
  }

  /// In a transaction it does not wait: a failure shows at the next read, or at the commit.
  template <typename... Values>
  void run(std::string_view sql, const Values&... values) {
    send(sql, {parameter(values)...});
    if (transaction_ == 0) wait();
  }

  /// Runs any number of statements that have no parameters, and waits for them.
  void script(const std::string& sql);
  /// Until all that was sent has been done.
  void wait();

  /// A number for the open transaction that no other has had, or 0.
  [[nodiscard]] std::uint64_t transaction() const { return transaction_; }
  [[nodiscard]] const std::string& name() const { return address_.name(); }

 private:
  friend class Atomic;
  friend Rows;

  Rows send(std::string_view sql, std::initializer_list<Parameter> parameters);
  void ensure_open();
  void open();
  void close();
  void execute(const std::string& sql);
  void require(int libpq_success);
  /// The result is null if the failure is the connection's.
  [[noreturn]] void fail(const pg_result* result);

  Address address_;
  std::string greeting_;
  std::unique_ptr<pg_conn, void (*)(pg_conn*)> handle_;
  std::map<std::string, std::string, std::less<>> statement_names_;
  std::vector<Rows> awaited_;
  std::uint64_t transaction_ = 0;
  std::uint64_t transactions_begun_ = 0;
};

/// A transaction that is rolled back unless it is committed.
class Atomic {
 public:
  /// `begin` is a BEGIN statement.
  Atomic(Connection& connection, std::string_view begin);
  Atomic(const Atomic&) = delete;
  Atomic& operator=(const Atomic&) = delete;
  ~Atomic();

  /// Returns only once the server has confirmed it.
  void commit();

 private:
  Connection* connection_;
};

}  // namespace sayso::postgres
