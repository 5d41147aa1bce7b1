#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "access/key.h"
#include "log/crypto.h"
#include "store/store.h"

// API keys among the store's local state, each under the hash of its secret.

namespace sayso::access {

/// A secret is random and long, so a quick hash hides it as well as a slow one would.
using Fingerprint = log::Digest;

[[nodiscard]] Fingerprint fingerprint_of(std::string_view secret);
/// The prefix, and 48 random hexadecimal digits.
[[nodiscard]] std::string make_secret(std::string_view prefix);

struct Minted {
  Key key;
  /// This is the only time that it is known.
  std::string secret;
};

/// Gives the key an id and a secret. Throws Failure::invalid for a name that no namespace can have.
[[nodiscard]] Minted mint(store::Store& store, Key key);

/// Revoked and expired ones too, oldest first.
[[nodiscard]] std::vector<Key> list_keys(store::Store& store);

/// Throws Failure::not_found if there is none with that id that `by` owns or is above.
Key revoke(store::Store& store, std::string_view id, const Key& by, Instant now);

/// Tells whose a secret is. It reads the store each time, so a revocation holds at once.
class Keyring {
 public:
  /// `token` is one more owner's secret, which is not stored.
  explicit Keyring(const std::optional<std::string>& token);

  /// Nothing unless the key is valid.
  [[nodiscard]] std::optional<Key> find(store::Store& store, const Fingerprint& fingerprint,
                                        Instant now) const;

 private:
  std::optional<Fingerprint> token_;
};

}  // namespace sayso::access
