#include "postgres/row.h"

#include <libpq-fe.h>

#include <bit>

#include "base/error.h"
#include "store/filing.h"

namespace sayso::postgres {
namespace {

float float_in(std::string_view bytes) {
  return std::bit_cast<float>(static_cast<std::uint32_t>(store::big_endian(bytes.substr(0, 4))));
}

}  // namespace

bool Row::is_null(int column) const { return PQgetisnull(result_, number_, column) != 0; }

std::string_view Row::bytes(int column) const {
  return {PQgetvalue(result_, number_, column),
          static_cast<std::size_t>(PQgetlength(result_, number_, column))};
}

std::int64_t Row::integer(int column) const {
  const std::string_view digits = bytes(column);
  if (digits.empty()) return 0;
  const std::size_t unused_bits = 8 * (sizeof(std::int64_t) - digits.size());
  return store::big_endian(digits) << unused_bits >> unused_bits;
}

float Row::real(int column) const { return float_in(sized(column, sizeof(float))); }

std::vector<float> Row::embedding(int column) const {
  constexpr std::size_t kHeaderBytes = 4;
  const std::string_view all = bytes(column);
  std::vector<float> values;
  for (std::size_t at = kHeaderBytes; at < all.size(); at += sizeof(float)) {
    values.push_back(float_in(all.substr(at)));
  }
  return values;
}

std::string_view Row::sized(int column, std::size_t size) const {
  if (bytes(column).size() == size) return bytes(column);
  throw Error(Failure::damaged, "the store holds a value of the wrong size", "run `sayso verify`");
}

}  // namespace sayso::postgres
