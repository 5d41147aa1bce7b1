#include <gmock/gmock.h>

#include "access/keyring.h"
#include "access/rate_limiter.h"
#include "access/tokens.h"
#include "base/testing.h"
#include "store/sqlite_store.h"

namespace sayso::access {
namespace {

using namespace std::chrono_literals;

constexpr Instant kNow = from_unix_ms(1'800'000'000'000);

class AccessTest : public testing::Test {
 protected:
  std::optional<Key> find(const std::string& secret, Instant now = kNow) {
    return keyring.find(*store, fingerprint_of(secret), now);
  }

  static Consent consent_of(const Minted& minted) {
    return {fingerprint_of(minted.secret), "client", "https://client.example/", challenge_of("v")};
  }

  TemporaryFolder folder;
  std::unique_ptr<store::Store> store =
      store::open_sqlite_store(folder / "store.db", store::Access::write, 1s);
  Keyring keyring{"the owner's token"};
};

TEST_F(AccessTest, AKeyHoldsUntilItExpiresOrIsRevoked) {
  const Minted minted = mint(*store, {.spaces = {"a"}, .expires = kNow + 1h});
  EXPECT_THAT(minted.secret, testing::MatchesRegex("sm_[0-9a-f]{48}"));
  EXPECT_EQ(find(minted.secret).value().spaces, std::vector<std::string>{"a"});
  EXPECT_FALSE(find(minted.secret, kNow + 1h));
  EXPECT_FALSE(find(minted.secret + "0"));

  revoke(*store, minted.key.id, owners_key(), kNow);
  EXPECT_FALSE(find(minted.secret));
  EXPECT_EQ(find("the owner's token").value().role, Role::owner);
}

TEST_F(AccessTest, AnAdminRevokesOnlyLowerKeysWithinItsReach) {
  const Key admin{.role = Role::admin, .spaces = {"a", "b"}};
  for (const Key& other : {Key{.role = Role::admin, .spaces = {"a"}}, Key{.role = Role::viewer},
                           Key{.role = Role::viewer, .spaces = {"a", "c"}}}) {
    const std::string id = mint(*store, other).key.id;
    EXPECT_THAT([&] { revoke(*store, id, admin, kNow); }, fails_with(Failure::not_found));
  }
  const std::string id = mint(*store, {.role = Role::editor, .spaces = {"b"}}).key.id;
  EXPECT_EQ(revoke(*store, id, admin, kNow).revoked, kNow);
}

TEST_F(AccessTest, ACodeWorksOnceAndOnlyWithAllThatItWasGivenFor) {
  const Consent consent = consent_of(mint(*store, {}));
  for (const auto field : {&Consent::client, &Consent::redirect, &Consent::challenge}) {
    const std::string code = issue_code(*store, consent, kNow);
    Consent other = consent;
    other.*field += "x";
    EXPECT_FALSE(redeem_code(*store, keyring, code, other, kNow));
    EXPECT_FALSE(redeem_code(*store, keyring, code, consent, kNow));
  }
  const std::string code = issue_code(*store, consent, kNow);
  EXPECT_FALSE(redeem_code(*store, keyring, code, consent, kNow + 5min));
  EXPECT_FALSE(key_behind(*store, code, kNow));
  EXPECT_TRUE(redeem_code(*store, keyring, code, consent, kNow));
  EXPECT_FALSE(redeem_code(*store, keyring, code, consent, kNow));
}

TEST_F(AccessTest, TokensExpireRotateAndEndWithTheirKey) {
  const Minted minted = mint(*store, {});
  const Consent consent = consent_of(minted);
  const Tokens first =
      redeem_code(*store, keyring, issue_code(*store, consent, kNow), consent, kNow).value();
  EXPECT_EQ(key_behind(*store, first.access, kNow), consent.key);
  EXPECT_FALSE(key_behind(*store, first.access, kNow + kAccessTime));
  EXPECT_FALSE(key_behind(*store, first.refresh, kNow));

  const Tokens second =
      redeem_refresh_token(*store, keyring, first.refresh, "client", kNow).value();
  EXPECT_FALSE(redeem_refresh_token(*store, keyring, first.refresh, "client", kNow));
  revoke(*store, minted.key.id, owners_key(), kNow);
  EXPECT_FALSE(redeem_refresh_token(*store, keyring, second.refresh, "client", kNow));
}

TEST(Pkce, GivesTheChallengeOfRfc7636sExample) {
  EXPECT_EQ(challenge_of("dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk"),
            "E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM");
}

TEST(RateLimiter, CountsEachKeyInItsOwnWindow) {
  RateLimiter limiter;
  const Key key{.id = "a", .rate = Rate{2, 1000}};
  EXPECT_FALSE(limiter.admit(key, kNow));
  EXPECT_FALSE(limiter.admit(key, kNow + 100ms));
  EXPECT_EQ(limiter.admit(key, kNow + 300ms), 700ms);
  EXPECT_FALSE(limiter.admit({.id = "b", .rate = Rate{1, 1000}}, kNow + 300ms));
  EXPECT_FALSE(limiter.admit(key, kNow + 1s));
}

}  // namespace
}  // namespace sayso::access
