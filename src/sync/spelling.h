// Bytes as a word that people copy from one machine to another.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace sayso::sync {

/// The prefix, and then the bytes and a checksum in base64.
[[nodiscard]] std::string spelt(std::string_view prefix, std::string_view bytes);
/// Nothing unless it is whole. White space, which chat and mail put in, makes no difference.
[[nodiscard]] std::optional<std::string> unspelt(std::string_view prefix, std::string_view word);

}  // namespace sayso::sync
