#include "base/bytes.h"

#include <sodium.h>

namespace sayso {
namespace {

constexpr int kBase64 = sodium_base64_VARIANT_ORIGINAL;

unsigned char* writable(std::string& bytes) {
  return reinterpret_cast<unsigned char*>(bytes.data());
}

}  // namespace

std::string to_hex(std::string_view bytes) {
  std::string hex(bytes.size() * 2, '\0');
  sodium_bin2hex(hex.data(), hex.size() + 1, unsigned_data(bytes), bytes.size());
  return hex;
}

std::optional<std::string> from_hex(std::string_view hex) {
  std::string bytes(hex.size() / 2, '\0');
  if (sodium_hex2bin(writable(bytes), bytes.size(), hex.data(), hex.size(), nullptr, nullptr,
                     nullptr) != 0) {
    return std::nullopt;
  }
  return bytes;
}

std::string to_base64(std::string_view bytes) {
  std::string base64(sodium_base64_encoded_len(bytes.size(), kBase64) - 1, '\0');
  sodium_bin2base64(base64.data(), base64.size() + 1, unsigned_data(bytes), bytes.size(), kBase64);
  return base64;
}

std::optional<std::string> from_base64(std::string_view base64) {
  std::string bytes(base64.size(), '\0');
  std::size_t size = 0;
  if (sodium_base642bin(writable(bytes), bytes.size(), base64.data(), base64.size(), nullptr, &size,
                        nullptr, kBase64) != 0) {
    return std::nullopt;
  }
  bytes.resize(size);
  return bytes;
}

}  // namespace sayso
