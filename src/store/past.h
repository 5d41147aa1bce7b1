// Time travel, for any store.
#pragma once

#include <memory>

#include "belief/vantage.h"
#include "store/store.h"

namespace sayso::store {

/// The store as it is seen from a vantage, for reading. The present index finds the candidates,
/// since it covers history too, and each is then folded again. What was purged stays erased.
[[nodiscard]] std::unique_ptr<Store> look_back(std::unique_ptr<Store> present,
                                               const belief::Vantage& vantage);

}  // namespace sayso::store
