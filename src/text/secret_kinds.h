#pragma once

#include <set>
#include <string_view>

#include "text/clean.h"

namespace sayso::text {

/// What `clean` would take out of the text, by kind and never by value: "private key", "token",
/// "password in a URL", "named secret", "personal data" or "private span".
[[nodiscard]] std::set<std::string_view> secret_kinds(std::string_view raw, CleanOptions options);

}  // namespace sayso::text
