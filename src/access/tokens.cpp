#include "access/tokens.h"

#include <fmt/core.h>
#include <sodium.h>

#include "log/fields.h"

namespace sayso::access {
namespace {

struct Sort {
  /// Of its secrets, and so a part of the names under which they are kept.
  std::string_view prefix;
  std::chrono::seconds life;
};

constexpr Sort kCode{"sayso_code_", std::chrono::minutes{5}};
constexpr Sort kAccess{"sayso_access_", kAccessTime};
constexpr Sort kRefresh{"sayso_refresh_", std::chrono::days{30}};
constexpr std::string_view kPrefix = "oauth ";

struct Issued {
  Consent consent;
  Instant expires;
};

struct IssuedFields {
  void operator()(auto& issued, auto field) const {
    field(1, issued.consent.key);
    field(2, issued.consent.client);
    field(3, issued.consent.redirect);
    field(4, issued.consent.challenge);
    field(5, issued.expires);
  }
};
using IssuedCodec = log::RecordCodec<Issued, IssuedFields>;

std::string local_name(const Sort& sort, std::string_view secret) {
  return fmt::format("{}{}{}", kPrefix, sort.prefix, fingerprint_of(secret).hex());
}

std::string issue(store::Transaction& transaction, const Sort& sort, const Consent& consent,
                  Instant now) {
  std::string secret = make_secret(sort.prefix);
  transaction.set_local(local_name(sort, secret), IssuedCodec::encode({consent, now + sort.life}));
  return secret;
}

std::optional<Consent> find(store::Store& store, const Sort& sort, std::string_view secret,
                            Instant now) {
  const auto bytes = store.local(local_name(sort, secret));
  if (!bytes) return std::nullopt;
  Issued issued = IssuedCodec::decode(*bytes);
  return now < issued.expires ? std::optional(std::move(issued.consent)) : std::nullopt;
}

void remove_expired(store::Store& store, store::Transaction& transaction, Instant now) {
  for (const auto& [name, bytes] : store.locals(kPrefix)) {
    if (IssuedCodec::decode(bytes).expires <= now) transaction.remove_local(name);
  }
}

std::optional<Tokens> redeem(store::Store& store, const Keyring& keyring, const Sort& sort,
                             std::string_view secret, const Consent& shown, Instant now) {
  // Whoever has no secret must not keep writers waiting.
  if (!find(store, sort, secret, now)) return std::nullopt;
  const auto transaction = store.begin();
  const std::optional<Consent> given = find(store, sort, secret, now);
  transaction->remove_local(local_name(sort, secret));
  remove_expired(store, *transaction, now);

  std::optional<Tokens> tokens;
  if (given && given->client == shown.client && given->redirect == shown.redirect &&
      given->challenge == shown.challenge && keyring.find(store, given->key, now)) {
    const Consent lasting{.key = given->key, .client = given->client};
    tokens = {issue(*transaction, kAccess, lasting, now),
              issue(*transaction, kRefresh, lasting, now)};
  }
  transaction->commit();
  return tokens;
}

}  // namespace

std::string issue_code(store::Store& store, const Consent& consent, Instant now) {
  const auto transaction = store.begin();
  remove_expired(store, *transaction, now);
  std::string code = issue(*transaction, kCode, consent, now);
  transaction->commit();
  return code;
}

std::optional<Tokens> redeem_code(store::Store& store, const Keyring& keyring,
                                  std::string_view code, const Consent& shown, Instant now) {
  return redeem(store, keyring, kCode, code, shown, now);
}

std::optional<Tokens> redeem_refresh_token(store::Store& store, const Keyring& keyring,
                                           std::string_view token, std::string_view client,
                                           Instant now) {
  return redeem(store, keyring, kRefresh, token, {.client = std::string(client)}, now);
}

std::optional<Fingerprint> key_behind(store::Store& store, std::string_view token, Instant now) {
  const std::optional<Consent> consent = find(store, kAccess, token, now);
  return consent ? std::optional(consent->key) : std::nullopt;
}

std::string challenge_of(std::string_view verifier) {
  FixedBytes<struct Sha256Tag, crypto_hash_sha256_BYTES> digest;
  crypto_hash_sha256(digest.bytes.data(), unsigned_data(verifier), verifier.size());
  return to_base64url(digest.view());
}

}  // namespace sayso::access
