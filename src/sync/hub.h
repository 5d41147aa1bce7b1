// The answering side of sync, whatever carries the messages. It keeps nothing between them, so any
// of several servers on one store can answer any.
#pragma once

#include <string>
#include <string_view>

#include "sync/pass.h"

namespace sayso::sync {

namespace route {
inline constexpr std::string_view kJoin = "join";
inline constexpr std::string_view kHello = "hello";
inline constexpr std::string_view kPull = "pull";
inline constexpr std::string_view kPush = "push";
}  // namespace route

/// How many bytes of the body may be read. Throws Failure::denied or Failure::not_found if none.
[[nodiscard]] std::size_t admit_message(Engine& engine, const Pin& pin, std::string_view route,
                                        const Pass& pass);

/// For a message that was admitted.
[[nodiscard]] std::string answer_message(Engine& engine, std::string_view route, const Pass& pass,
                                         std::string_view body);

}  // namespace sayso::sync
