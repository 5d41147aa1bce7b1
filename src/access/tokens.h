#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

#include "access/keyring.h"

// OAuth's codes and tokens. Each stands for an API key, and is worth nothing once that is not.

namespace sayso::access {

inline constexpr std::chrono::seconds kAccessTime = std::chrono::hours{1};

/// What a client must show again when it trades a code in.
struct Consent {
  Fingerprint key;
  std::string client;
  std::string redirect;
  /// PKCE's, by the method S256.
  std::string challenge;
};

struct Tokens {
  std::string access;
  std::string refresh;
};

[[nodiscard]] std::string issue_code(store::Store& store, const Consent& consent, Instant now);

// A code or refresh token is used up by the first try, whether that succeeds or not.
[[nodiscard]] std::optional<Tokens> redeem_code(store::Store& store, const Keyring& keyring,
                                                std::string_view code, const Consent& shown,
                                                Instant now);
[[nodiscard]] std::optional<Tokens> redeem_refresh_token(store::Store& store,
                                                         const Keyring& keyring,
                                                         std::string_view token,
                                                         std::string_view client, Instant now);

/// The key that an access token stands for.
[[nodiscard]] std::optional<Fingerprint> key_behind(store::Store& store, std::string_view token,
                                                    Instant now);

/// The challenge that goes with a verifier.
[[nodiscard]] std::string challenge_of(std::string_view verifier);

}  // namespace sayso::access
