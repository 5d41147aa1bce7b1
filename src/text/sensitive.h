// Finders of what must not be stored. Each reads a Skeleton's text, in linear time, and gives spans
// that may overlap, in any order. Private to this layer.
#pragma once

#include <string_view>
#include <vector>

#include "text/skeleton.h"

namespace sayso::text {

/// Secrets that show by their own shape: vendors' tokens, private keys, passwords in URLs.
[[nodiscard]] std::vector<Span> find_shaped_secrets(std::string_view text);

/// Secrets that show by the name they are given: `password=…`, `"apiKey": "…"`, `--token …`.
[[nodiscard]] std::vector<Span> find_named_secrets(std::string_view text);

[[nodiscard]] std::vector<Span> find_personal_data(std::string_view text);

/// Whether a value only stands for a secret: `$TOKEN`, `<your key>`, `****`, `[secret]`.
[[nodiscard]] bool is_placeholder(std::string_view value);

}  // namespace sayso::text
