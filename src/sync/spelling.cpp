#include "sync/spelling.h"

#include "log/crypto.h"
#include "text/ascii.h"

namespace sayso::sync {
namespace {

constexpr std::size_t kChecksumBytes = 4;

std::string checksum_of(std::string_view bytes) {
  const auto digest = log::hash<log::Digest>({"sayso checksum", bytes});
  return std::string(digest.view().substr(0, kChecksumBytes));
}

}  // namespace

std::string spelt(std::string_view prefix, std::string_view bytes) {
  return std::string(prefix) + to_base64url(checksum_of(bytes).append(bytes));
}

std::optional<std::string> unspelt(std::string_view prefix, std::string_view word) {
  std::string joined(word.substr(std::min(word.size(), word.find(prefix))));
  std::erase_if(joined, text::ascii::is_space);
  const auto bytes = joined.empty() ? std::nullopt : from_base64url(joined.substr(prefix.size()));
  if (!bytes || bytes->size() < kChecksumBytes) return std::nullopt;
  std::string rest = bytes->substr(kChecksumBytes);
  return bytes->starts_with(checksum_of(rest)) ? std::optional(std::move(rest)) : std::nullopt;
}

}  // namespace sayso::sync
