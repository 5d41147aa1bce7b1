#include "postgres/parameter.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace sayso::postgres {
namespace {

void append_big_endian(std::string& bytes, std::uint64_t number, int size) {
  for (int shift = 8 * (size - 1); shift >= 0; shift -= 8) {
    bytes.push_back(static_cast<char>(number >> shift));
  }
}

}  // namespace

Parameter parameter(std::int64_t number) {
  std::string bytes;
  append_big_endian(bytes, static_cast<std::uint64_t>(number), 8);
  return {Type::integer, std::move(bytes)};
}

Parameter parameter(Limit limit) {
  return parameter(std::min<std::uint64_t>(limit.rows, INT64_MAX));
}

Parameter parameter(std::string_view bytes) { return {Type::bytes, std::string(bytes)}; }

Parameter parameter(Embedding embedding) {
  std::string bytes;
  append_big_endian(bytes, embedding.values.size(), 2);
  append_big_endian(bytes, 0, 2);
  for (const float value : embedding.values) {
    append_big_endian(bytes, std::bit_cast<std::uint32_t>(value), 4);
  }
  return {Type::from_cast, std::move(bytes)};
}

Parameter array_of(Type element, const std::vector<Parameter>& elements) {
  std::string bytes;
  const auto append = [&](std::uint64_t number) { append_big_endian(bytes, number, 4); };
  append(1);  // Dimensions.
  append(0);  // Whether any is NULL.
  append(static_cast<std::uint64_t>(element));
  append(elements.size());
  append(1);  // The index of the first.
  for (const Parameter& each : elements) {
    append(each.bytes.value().size());
    bytes += *each.bytes;
  }
  return {element == Type::bytes ? Type::bytes_array : Type::integer_array, std::move(bytes)};
}

}  // namespace sayso::postgres
