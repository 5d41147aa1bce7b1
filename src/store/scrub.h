#pragma once

#include <string_view>

namespace sayso::store {

/// The name of a local value. While it is set, to any fresh bytes, Store::scrub has work to do.
inline constexpr std::string_view kScrubTicket = "scrub_ticket";

}  // namespace sayso::store
