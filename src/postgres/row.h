#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "base/time.h"

struct pg_result;

namespace sayso::postgres {

/// One row of a result in binary, which it must not outlive.
class Row {
 public:
  Row(const pg_result* result, int number) : result_(result), number_(number) {}

  [[nodiscard]] bool is_null(int column) const;
  [[nodiscard]] std::string_view bytes(int column) const;
  /// Of any width, or a boolean.
  [[nodiscard]] std::int64_t integer(int column) const;
  [[nodiscard]] float real(int column) const;
  /// Of pgvector's type `vector`.
  [[nodiscard]] std::vector<float> embedding(int column) const;

  template <typename T>
  [[nodiscard]] T get(int column) const {
    if constexpr (std::integral<T> || std::is_enum_v<T>) {
      return static_cast<T>(integer(column));
    } else if constexpr (std::same_as<T, Instant>) {
      return from_unix_ms(integer(column));
    } else if constexpr (std::same_as<T, std::string>) {
      return T(bytes(column));
    } else {
      return T::from(sized(column, sizeof(T))).value();
    }
  }

  template <typename T>
  [[nodiscard]] std::optional<T> unless_null(int column) const {
    return is_null(column) ? std::nullopt : std::optional(get<T>(column));
  }

 private:
  /// Throws Failure::damaged if it has another size.
  [[nodiscard]] std::string_view sized(int column, std::size_t size) const;

  const pg_result* result_;
  int number_;
};

}  // namespace sayso::postgres
