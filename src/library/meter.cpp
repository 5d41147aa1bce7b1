#include "library/meter.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "memory/spending.h"

namespace sayso::library {

Charge::Charge(memory::Engine& engine, std::uint64_t tokens)
    : engine_(engine), at_(engine.now()), tokens_(tokens) {
  const std::uint64_t cap = engine.settings().inference.value().daily_tokens;
  const auto transaction = engine.store().begin();
  const std::uint64_t spent = memory::tokens_spent(engine.store(), at_);
  if (spent + tokens > cap) {
    throw Error(Failure::denied, fmt::format("the model has had its {} tokens for the day", cap),
                "raise `daily_tokens` under [inference], or wait until midnight in UTC");
  }
  memory::set_tokens_spent(*transaction, at_, spent + tokens);
  transaction->commit();
}

void Charge::settle(std::uint64_t tokens) {
  const auto transaction = engine_.store().begin();
  const Instant now = engine_.now();
  const std::uint64_t spent = memory::tokens_spent(engine_.store(), now);
  const std::uint64_t taken = format_day(now) == format_day(at_) ? std::min(spent, tokens_) : 0;
  memory::set_tokens_spent(*transaction, now, spent - taken + tokens);
  transaction->commit();
}

}  // namespace sayso::library
