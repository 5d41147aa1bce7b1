#include "access/keyring.h"

#include <algorithm>

#include "base/error.h"
#include "log/fields.h"
#include "text/clean.h"
#include "text/unicode.h"

namespace sayso {
namespace {

struct RateFields {
  void operator()(auto& rate, auto field) const {
    field(1, rate.requests);
    field(2, rate.window_ms);
  }
};

struct KeyFields {
  void operator()(auto& key, auto field) const {
    field(1, key.id);
    field(2, key.name);
    field(3, key.role);
    field(4, key.spaces);
    field(5, key.created);
    field(6, key.expires);
    field(7, key.revoked);
    field(8, key.rate);
  }
};

}  // namespace

template <>
struct log::Codec<access::Rate> : RecordCodec<access::Rate, RateFields> {};
template <>
struct log::Codec<access::Key> : RecordCodec<access::Key, KeyFields> {};

namespace access {
namespace {

constexpr std::string_view kPrefix = "api key ";
constexpr std::size_t kLongestName = 100;

std::string local_name(const Fingerprint& fingerprint) {
  return std::string(kPrefix) + fingerprint.hex();
}

}  // namespace

Fingerprint fingerprint_of(std::string_view secret) {
  return log::hash<Fingerprint>({"sayso secret", secret});
}

std::string make_secret(std::string_view prefix) {
  return std::string(prefix) + log::random<FixedBytes<struct SecretTag, 24>>().hex();
}

Minted mint(store::Store& store, Key key) {
  std::ranges::for_each(key.spaces, check_space_name);
  key.id = log::random<FixedBytes<struct KeyIdTag, 6>>().hex();
  key.name = text::one_line(text::prefix(text::clean(key.name).text, kLongestName));
  // Supermemory's plugins refuse a key that starts otherwise.
  std::string secret = make_secret("sm_");

  const auto transaction = store.begin();
  transaction->set_local(local_name(fingerprint_of(secret)), log::encode(key));
  transaction->commit();
  return {std::move(key), std::move(secret)};
}

std::vector<Key> list_keys(store::Store& store) {
  std::vector<Key> keys;
  for (const auto& [name, bytes] : store.locals(kPrefix)) keys.push_back(log::decode<Key>(bytes));
  std::ranges::sort(keys, {}, &Key::created);
  return keys;
}

Key revoke(store::Store& store, std::string_view id, const Key& by, Instant now) {
  const auto transaction = store.begin();
  for (const auto& [name, bytes] : store.locals(kPrefix)) {
    auto key = log::decode<Key>(bytes);
    const bool owns_all = by.role == Role::owner && !by.is_scoped();
    if (key.id != id || !(owns_all || by.is_above(key))) continue;
    key.revoked = key.revoked.value_or(now);
    transaction->set_local(name, log::encode(key));
    transaction->commit();
    return key;
  }
  throw Error(Failure::not_found, "no key has that id", "run `sayso key list`");
}

Keyring::Keyring(const std::optional<std::string>& token) {
  if (token) token_ = fingerprint_of(*token);
}

std::optional<Key> Keyring::find(store::Store& store, const Fingerprint& fingerprint,
                                 Instant now) const {
  if (fingerprint == token_) return owners_key();
  const auto bytes = store.local(local_name(fingerprint));
  if (!bytes) return std::nullopt;
  auto key = log::decode<Key>(*bytes);
  return key.is_valid(now) ? std::optional(std::move(key)) : std::nullopt;
}

}  // namespace access
}  // namespace sayso
