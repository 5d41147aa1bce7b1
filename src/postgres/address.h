#pragma once

#include <string>

namespace sayso::postgres {

/// Where a database is. Its URL may hold a password, so only its name is ever shown.
class Address {
 public:
  /// Throws Failure::usage, quoting none of it.
  explicit Address(std::string url);

  [[nodiscard]] const std::string& url() const { return url_; }
  /// "postgres://db.example.com:5432/memory".
  [[nodiscard]] const std::string& name() const { return name_; }

 private:
  std::string url_;
  std::string name_;
};

}  // namespace sayso::postgres
