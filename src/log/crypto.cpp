#include "log/crypto.h"

#include <sodium.h>

#include <array>
#include <cstdint>

#include "base/error.h"

namespace sayso::log {
namespace {

void start_sodium() {
  static const bool kStarted = sodium_init() >= 0;
  if (!kStarted) {
    throw Error(Failure::system, "the system gives no random numbers", "check /dev/urandom");
  }
}

std::array<unsigned char, 8> little_endian(std::uint64_t number) {
  std::array<unsigned char, 8> bytes{};
  for (unsigned char& byte : bytes) {
    byte = static_cast<unsigned char>(number);
    number >>= 8U;
  }
  return bytes;
}

}  // namespace

void fill_random(std::span<unsigned char> bytes) {
  start_sodium();
  randombytes_buf(bytes.data(), bytes.size());
}

void fill_hash(std::span<unsigned char> bytes, std::initializer_list<std::string_view> parts) {
  start_sodium();
  crypto_generichash_state state;
  crypto_generichash_init(&state, nullptr, 0, bytes.size());
  for (const std::string_view part : parts) {
    const auto length = little_endian(part.size());
    crypto_generichash_update(&state, length.data(), length.size());
    crypto_generichash_update(&state, unsigned_data(part), part.size());
  }
  crypto_generichash_final(&state, bytes.data(), bytes.size());
}

ActorId actor_id(const PublicKey& first_key) {
  return hash<ActorId>({"sayso actor", first_key.view()});
}

ProjectId project_id(const ActorId& founder, const Nonce& nonce) {
  return hash<ProjectId>({"sayso project", founder.view(), nonce.view()});
}

SigningKey::SigningKey(const Seed& seed) {
  start_sodium();
  crypto_sign_seed_keypair(public_key_.bytes.data(), secret_key_.bytes.data(), seed.bytes.data());
}

Signature SigningKey::sign(const EventId& id) const {
  Signature signature;
  crypto_sign_detached(signature.bytes.data(), nullptr, id.bytes.data(), id.bytes.size(),
                       secret_key_.bytes.data());
  return signature;
}

bool is_signed_by(const PublicKey& key, const EventId& id, const Signature& signature) {
  start_sodium();
  return crypto_sign_verify_detached(signature.bytes.data(), id.bytes.data(), id.bytes.size(),
                                     key.bytes.data()) == 0;
}

}  // namespace sayso::log
