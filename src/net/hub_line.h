#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "sync/hubs.h"

namespace sayso::net {

/// "/sync/1/", after which comes the route.
[[nodiscard]] std::string sync_path();
/// What stands before the pass, which is in base64, in the header `Authorization`.
inline constexpr std::string_view kPassScheme = "Sayso ";

/// Lines over HTTPS. Each calls `heartbeat` about once a second, and passes on what that throws.
[[nodiscard]] sync::Dial dial_by_https(std::function<void()> heartbeat = [] {});

}  // namespace sayso::net
