// The hashes, randomness and signatures of the log, all from libsodium.
#pragma once

#include <initializer_list>
#include <span>
#include <string_view>

#include "base/bytes.h"
#include "log/ids.h"

namespace sayso::log {

using Digest = FixedBytes<struct DigestTag, 32>;
using Nonce = FixedBytes<struct NonceTag, 16>;
using PublicKey = FixedBytes<struct PublicKeyTag, 32>;
using Seed = FixedBytes<struct SeedTag, 32>;
using Signature = FixedBytes<struct SignatureTag, 64>;

void fill_random(std::span<unsigned char> bytes);
void fill_hash(std::span<unsigned char> bytes, std::initializer_list<std::string_view> parts);

template <typename Bytes>
[[nodiscard]] Bytes random() {
  Bytes result;
  fill_random(result.bytes);
  return result;
}

/// BLAKE2b of the parts, each after its length. The first part says what the hash is for.
template <typename Bytes>
[[nodiscard]] Bytes hash(std::initializer_list<std::string_view> parts) {
  Bytes result;
  fill_hash(result.bytes, parts);
  return result;
}

// Both ids prove where they came from, so nobody else can claim to have started them.
[[nodiscard]] ActorId actor_id(const PublicKey& first_key);
[[nodiscard]] ProjectId project_id(const ActorId& founder, const Nonce& nonce);

/// An ed25519 key pair.
class SigningKey {
 public:
  explicit SigningKey(const Seed& seed);

  [[nodiscard]] const PublicKey& public_key() const { return public_key_; }
  [[nodiscard]] Signature sign(const EventId& id) const;

 private:
  PublicKey public_key_;
  FixedBytes<struct SecretKeyTag, 64> secret_key_;
};

[[nodiscard]] bool is_signed_by(const PublicKey& key, const EventId& id,
                                const Signature& signature);

}  // namespace sayso::log
