#include "memory/spending.h"

#include "log/fields.h"

namespace sayso::memory {
namespace {

constexpr std::string_view kLocalName = "tokens spent";

}  // namespace

std::uint64_t tokens_spent(store::Store& store, Instant day) {
  const std::string kept = store.local(kLocalName).value_or("");
  const std::string date = format_day(day);
  return kept.starts_with(date) ? log::decode<std::uint64_t>(kept.substr(date.size())) : 0;
}

void set_tokens_spent(store::Transaction& transaction, Instant day, std::uint64_t tokens) {
  transaction.set_local(kLocalName, format_day(day) + log::encode(tokens));
}

}  // namespace sayso::memory
