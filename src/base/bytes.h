// Byte strings are held in std::string; those of a fixed size have types of their own.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace sayso {

[[nodiscard]] std::string to_hex(std::string_view bytes);
[[nodiscard]] std::optional<std::string> from_hex(std::string_view hex);
[[nodiscard]] std::string to_base64(std::string_view bytes);
[[nodiscard]] std::optional<std::string> from_base64(std::string_view base64);
/// The alphabet for URLs, with no padding.
[[nodiscard]] std::string to_base64url(std::string_view bytes);
[[nodiscard]] std::optional<std::string> from_base64url(std::string_view base64);
/// With all but letters, digits and "-._~" as "%" and two hexadecimal digits.
[[nodiscard]] std::string percent_encoded(std::string_view bytes);
/// Nothing if a "%" has no two such digits.
[[nodiscard]] std::optional<std::string> percent_decoded(std::string_view encoded);

/// The bytes as C libraries want them.
[[nodiscard]] inline const unsigned char* unsigned_data(std::string_view bytes) {
  return reinterpret_cast<const unsigned char*>(bytes.data());
}

/// `Size` bytes, which cannot be mixed up with those of another `Tag`.
template <typename Tag, std::size_t Size>
struct FixedBytes {
  std::array<unsigned char, Size> bytes{};

  /// Nothing unless `raw` has exactly `Size` bytes.
  [[nodiscard]] static std::optional<FixedBytes> from(std::string_view raw) {
    if (raw.size() != Size) return std::nullopt;
    FixedBytes result;
    std::copy_n(unsigned_data(raw), Size, result.bytes.begin());
    return result;
  }

  [[nodiscard]] std::string_view view() const {
    return {reinterpret_cast<const char*>(bytes.data()), Size};
  }
  [[nodiscard]] std::string hex() const { return to_hex(view()); }
  /// What people see and type.
  [[nodiscard]] std::string short_hex() const { return to_hex(view().substr(0, 4)); }

  bool operator==(const FixedBytes&) const = default;
  auto operator<=>(const FixedBytes& other) const { return view() <=> other.view(); }
};

}  // namespace sayso
