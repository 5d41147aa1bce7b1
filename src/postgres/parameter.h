// Values as PostgreSQL takes them in binary. Every text goes as bytea, so no byte of it has a
// meaning to the database, whatever its encoding.
#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "base/bytes.h"
#include "base/time.h"

namespace sayso::postgres {

/// By PostgreSQL's own numbers. That of an extension's type varies, so a statement casts to it.
enum class Type : std::uint16_t {
  from_cast = 0,
  boolean = 16,
  bytes = 17,
  integer = 20,
  bytes_array = 1001,
  integer_array = 1016,
};

struct Parameter {
  Type type{};
  std::optional<std::string> bytes;  ///< Nothing for NULL.
};

/// For `$n::vector`.
struct Embedding {
  std::span<const float> values;
};

/// For LIMIT, which takes nothing beyond a signed number.
struct Limit {
  std::uint64_t rows = 0;
};

[[nodiscard]] Parameter parameter(std::int64_t number);
[[nodiscard]] Parameter parameter(Limit limit);
[[nodiscard]] Parameter parameter(std::string_view bytes);
[[nodiscard]] Parameter parameter(Embedding embedding);
[[nodiscard]] inline Parameter parameter(Instant instant) { return parameter(unix_ms(instant)); }
[[nodiscard]] Parameter array_of(Type element, const std::vector<Parameter>& elements);

template <typename T>
  requires std::integral<T> || std::is_enum_v<T>
[[nodiscard]] Parameter parameter(T number) {
  if constexpr (std::same_as<T, bool>) {
    return {Type::boolean, std::string(1, static_cast<char>(number))};
  } else {
    return parameter(static_cast<std::int64_t>(number));
  }
}

template <typename Tag, std::size_t Size>
[[nodiscard]] Parameter parameter(const FixedBytes<Tag, Size>& id) {
  return parameter(id.view());
}

template <typename T>
[[nodiscard]] Parameter parameter(const std::optional<T>& value) {
  return value ? parameter(*value) : Parameter{parameter(T{}).type};
}

template <typename T>
[[nodiscard]] Parameter parameter(std::span<const T> values) {
  std::vector<Parameter> elements;
  for (const T& value : values) elements.push_back(parameter(value));
  return array_of(parameter(T{}).type, elements);
}

template <typename T>
[[nodiscard]] Parameter parameter(const std::vector<T>& values) {
  return parameter(std::span(values));
}

}  // namespace sayso::postgres
