#include "text/clean.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <string>
#include <vector>

#include "text/unicode.h"

namespace sayso::text {
namespace {

using namespace std::string_literals;

std::string repeated(std::string_view part, std::size_t bytes) {
  std::string text;
  while (text.size() < bytes) text += part;
  return text.substr(0, bytes);
}

// Secrets are put together here, so that no scanner finds one in this file.
std::string mixed(std::size_t size) { return repeated("q7Zk2Lm9Xw4T", size); }
std::string hex(std::size_t size) { return repeated("3fa91c07be", size); }
std::string capitals(std::size_t size) { return repeated("Q7ZK2LM", size); }

void expect_unchanged(const std::vector<std::string>& texts, CleanOptions options = {}) {
  for (const std::string& text : texts) EXPECT_EQ(clean(text, options).text, text);
}

TEST(Clean, LeavesWritingAsItIs) {
  expect_unchanged({"x² + ½ ™ ﬁ", "你好，世界！（ＡＢＣ）",
                    "👩\u200D💻 ❤\uFE0F\u200D🔥 1\uFE0F\u20E3", "می\u200Cخواهم", "क्\u200Dष",
                    "İstanbul'da ıslak", "a\tb\n\n  c", "Привет"});
}

TEST(Clean, ComposesAndRepairs) {
  EXPECT_EQ(clean("e\u0302\u0323").text, "\u1EC7");
  EXPECT_EQ(clean("cafe\u0301 \u1112\u1161\u11AB").text, "café 한");
  EXPECT_EQ(clean("\uFEFF a\r\nb\rc\u2028d \u3000\n").text, "a\nb\nc\nd");
  EXPECT_EQ(clean("a\xFFz\xED\xA0\x80").text, "a\uFFFDz\uFFFD\uFFFD\uFFFD");
}

TEST(Clean, RemovesWhatCannotBeSeen) {
  EXPECT_EQ(clean("a\u200Bb\u200Dc\u00ADd\u202Ee\u202C\U000E0041f\uFE0Fg\0h\x7F"s).text,
            "abcdefgh");
  EXPECT_EQ(clean("\x1B[1;31mred\x1B[0m \x1B]8;;http://x\x1B\\link\x1B]8;;\a\x1B(B").text,
            "red link");
  EXPECT_EQ(clean("❤\uFE0F\uFE0F\uFE0E\u200D\u200D").text, "❤\uFE0F");
}

TEST(Clean, DropsPrivateSpans) {
  for (const char* text : {"a <private>x</private> b", "a <PRIVATE>x\ny</Private > b",
                           "a <private>x<private>y</private>z</private> b", "a b <private>x",
                           "a <pri\u200Bvate>x</private> b", "a ＜ｐｒｉｖａｔｅ＞x</private> b",
                           "a <рrivаte>x</private> b", "a <private why=\"pay\">x</private> b"}) {
    const Cleaned cleaned = clean(text);
    EXPECT_EQ(cleaned.text, "a b") << text;
    EXPECT_EQ(cleaned.removals, 1) << text;
  }
  EXPECT_EQ(clean("a <pri<private>x</private>vate>y").text, "a");
  expect_unchanged({"List<PrivateKey> keys", "ssh -i <private key>", "a < private_count"});
}

TEST(Clean, TakesATagInACodeSpanForAMention) {
  expect_unchanged({"`<private>` spans go.\nThe rest stays.", "`<private>` to `</private>`"});
  EXPECT_EQ(clean("`KEY=<private>abc</private>`").text, "`KEY=`");
  EXPECT_EQ(clean("`a` <private>`b`</private> `c`").text, "`a` `c`");
  EXPECT_EQ(clean("it`s <private>x</private> isn`t").text, "it`s isn`t");
  EXPECT_EQ(clean("```\n<private>x</private>\n```").text, "```\n\n```");
}

TEST(Clean, MasksVendorsTokens) {
  const std::vector<std::pair<std::string, std::string>> tokens{
      {"sm_", hex(48)},
      {"AKIA", capitals(16)},
      {"ASIA", capitals(16)},
      {"ABSK", mixed(120) + "=="},
      {"AIza", mixed(35)},
      {"ya29.", mixed(90)},
      {"GOCSPX-", mixed(28)},
      {"LTAI", mixed(20)},
      {"dop_v1_", hex(64)},
      {"HRKU-AA", mixed(58)},
      {"fo1_", mixed(43)},
      {"sbp_", hex(40)},
      {"pscale_pw_", mixed(43)},
      {"dapi", hex(32)},
      {"sha256~", mixed(43)},
      {"ghp_", mixed(36)},
      {"gho_", mixed(36)},
      {"ghu_", mixed(36)},
      {"ghs_", mixed(36)},
      {"ghr_", mixed(76)},
      {"github_pat_", mixed(22) + "_" + mixed(59)},
      {"glpat-", mixed(20)},
      {"glpat-", mixed(27) + ".01." + hex(9)},
      {"gldt-", mixed(20)},
      {"glrt-", mixed(20)},
      {"glptt-", hex(40)},
      {"ATATT3", mixed(186)},
      {"npm_", mixed(36)},
      {"pypi-AgE", mixed(150)},
      {"rubygems_", hex(48)},
      {"dckr_pat_", mixed(27)},
      {"AKCp", mixed(69)},
      {"pul-", hex(40)},
      {"sk-", mixed(48)},
      {"sk-proj-", mixed(156)},
      {"sk-ant-api03-", mixed(93) + "AA"},
      {"sk-or-v1-", hex(64)},
      {"hf_", mixed(34)},
      {"gsk_", mixed(52)},
      {"pplx-", mixed(48)},
      {"sk_live_", mixed(24)},
      {"rk_live_", mixed(99)},
      {"whsec_", mixed(32)},
      {"sq0atp-", mixed(22)},
      {"shpat_", hex(32)},
      {"xoxb-", "1234567890-1234567890-" + mixed(24)},
      {"xoxp-", "1234567890-" + hex(32)},
      {"xapp-1-", capitals(11) + "-123-" + hex(64)},
      {"hooks.slack.com/services/", "T0000000A/B0000000B/" + mixed(24)},
      {"SG.", mixed(22) + "." + mixed(43)},
      {"SK", hex(32)},
      {"lin_api_", mixed(40)},
      {"ntn_", mixed(46)},
      {"PMAK-", hex(24) + "-" + hex(34)},
      {"sntryu_", hex(64)},
      {"glsa_", mixed(32) + "_" + hex(8)},
      {"hvs.", mixed(95)},
      {"dp.pt.", mixed(43)},
      {"AGE-SECRET-KEY-1", capitals(58)},
      {"eyJ", mixed(17) + ".eyJ" + mixed(40) + "." + mixed(43)}};
  for (const auto& [prefix, body] : tokens) {
    const std::string token = prefix + body;
    const Cleaned cleaned = clean("it's (" + token + ").");
    EXPECT_EQ(cleaned.text, "it's ([secret]).") << prefix;
    EXPECT_EQ(cleaned.removals, 1) << prefix;
    EXPECT_EQ(clean("密钥" + token + ".").text, "密钥[secret].") << prefix;
  }
}

TEST(Clean, SparesNamesThatOnlyStartAsOurKeysDo) {
  expect_unchanged({"sm_project_default", "-arch=sm_80", "prism_" + hex(48), "sm_" + hex(47)});
}

TEST(Clean, SeesThroughDisguises) {
  for (const char* start :
       {"gh\u200Bp_", "ｇｈｐ＿", "ghр_", "g\u0301hp_", "gh\x1B[0mp_", "𝐠𝐡𝐩_"}) {
    EXPECT_EQ(clean("é " + (start + mixed(36)) + " é").text, "é [secret] é") << start;
  }
  EXPECT_EQ(clean("a\\nghp_" + mixed(36)).text, "a\\n[secret]");
}

TEST(Clean, MasksPrivateKeys) {
  const std::string label = "RSA PRIVATE "s + "KEY-----";
  const std::string start = "-----BEGIN " + label + "\n" + mixed(64) + "\n" + mixed(20);
  EXPECT_EQ(clean("a\n" + start + "\n-----END " + label + "\nb").text, "a\n[secret]\nb");
  EXPECT_EQ(clean(start + "\nand so on").text, "[secret]\nand so on");
  expect_unchanged({"it starts with -----BEGIN " + label + " as usual",
                    "-----BEGIN CERTIFICATE-----\n" + mixed(64) + "\n-----END CERTIFICATE-----"});
}

TEST(Clean, MasksNamedValues) {
  const std::vector<std::pair<std::string, std::string>> places{
      {"postgres://app:", "@db:5432/shop"},
      {"redis://:", "@cache"},
      {"password=", " next"},
      {"export API_KEY=", ""},
      {"AWS_SECRET_ACCESS_KEY = ", ""},
      {R"({"apiKey": ")", R"(", "a": 1})"},
      {R"({\"token\":\")", R"(\"})"},
      {"client_secret: ", "\nport: 1"},
      {"--token ", " -v"},
      {"--password='", "'"},
      {"Authorization: Bearer ", ""},
      {"-H 'Authorization: Basic ", "'"},
      {"x-api-key: ", ""},
      {"https://x.test/?access_token=", "&page=2"},
      {"curl -u me:", " x"},
      {"curl -s -ume:", " x"},
      {"mysql -u root -p", " shop"},
      {"/usr/bin/mysqldump -h db \\\n  -p'", "' shop"},
      {"`mariadb-dump -p", "`"},
      {"sshpass -p ", " ssh -p 2222 host"},
      {"docker login -u me -p ", " r.test"},
      {"DB_PW=", ""},
      {"admin_pw: ", ""},
      {"<password>", "</password>"},
      {"the password is ", "."},
      {"şifre: ", ""},
      {":secret => '", "'"},
      {"//r.test/:_authToken=", ""},
      {"**Password:** ", ""}};
  for (const auto& [before, after] : places) {
    EXPECT_EQ(clean(std::string(before).append(mixed(14)).append(after)).text,
              std::string(before).append("[secret]").append(after));
  }
  EXPECT_EQ(clean("password=пароль12 x").text, "password=[secret] x");
  EXPECT_EQ(clean("CARD_PIN=4821").text, "CARD_PIN=[secret]");
  EXPECT_EQ(clean("password: hunter2").text, "password: [secret]");
  EXPECT_EQ(clean("DB_PASSWORD: swordfish").text, "DB_PASSWORD: [secret]");
  EXPECT_EQ(clean("password = \"two words\"").text, "password = \"[secret]\"");
  EXPECT_EQ(clean("amqp://me:p@ss@host/").text, "amqp://me:[secret]@host/");
  EXPECT_EQ(clean("password=ab" + repeated("ş", 4) + "12 x").text, "password=[secret] x");
}

TEST(Clean, SparesDevelopersText) {
  expect_unchanged({"fixed in " + hex(40),
                    "id 550e8400-e29b-41d4-a716-446655440000",
                    "token: JWT",
                    "ask('Password: ', stream=None)",
                    "password: 必须至少8位",
                    "password: required",
                    "API_KEY=$API_KEY",
                    "API_KEY=${API_KEY}",
                    "password=<password>",
                    "token: ${{ secrets.NPM_TOKEN }}",
                    "const token = await getToken(user)",
                    "max_tokens=4096",
                    "password = os.environ['DB_PASSWORD']",
                    "login(password=password)",
                    "password: string;",
                    "apiKey: process.env.API_KEY",
                    "the password is stored in Vault",
                    "auth: OAuth2",
                    "auth: Auth0",
                    "password: argon2id",
                    "postgres://user:$PASS@host",
                    "http://localhost:80/a@b",
                    "Authorization: Bearer <token>",
                    "sk-learn-upgrade-notes-2026",
                    "task-" + hex(32),
                    "docker run -u 1000:1000 app",
                    "git push -u origin main:main",
                    "mysql -u root -p shop -P3306",
                    "mysql -p$DB_PW; ls -plain",
                    "find /var/lib/mysql -print",
                    "docker run --name mysql -p3306:3306 app",
                    "sshpass -f file ssh -p 2222 host",
                    "docker login --password-stdin",
                    "LED_PIN=GPIO17",
                    "PWD=/home/me/src",
                    "use --password to log in",
                    "secret: my-app-tls",
                    "SORT_KEY=created_at",
                    "token::Kind",
                    "API_KEY=your-api-key-here",
                    "npm_config_registry",
                    "auth: Ed25519",
                    "use `--password` or `-p`",
                    "set `password=` in the file",
                    R"(asks "Password:" and then "Again")"});
}

TEST(Clean, MasksPersonalDataOnRequest) {
  const CleanOptions options{.mask_personal_data = true};
  for (const std::string& data : {"someone@mail.test.org"s, "+90 532 000 00 00"s, "(202) 555-0100"s,
                                  "4111 1111 1111 "s + "1111", "GB82 WEST 1234 5698 7654 32"s,
                                  "10000000146"s, "078-05-1120"s}) {
    EXPECT_EQ(clean("to " + data + ", ok", options).text, "to [personal], ok");
    expect_unchanged({data});
  }
  expect_unchanged(
      {"git@github.com:a/b", "me@example.com", "logo@2x.png", "react@18.2.0", "4111 1111 1111 1112",
       "at 1766224000000", "10000000147", "2026-12-25 10:00+03:00"},
      options);
}

TEST(Clean, FinishesOnLongNearMisses) {
  for (const char* part : {"sk-a-", "token=$", "-----BEGIN ", "a://b:", "<private ", "\u0301\u0316",
                           "password=\"", "\x1B[", "-u "}) {
    EXPECT_TRUE(is_valid_utf8(clean(repeated(part, 400'000)).text)) << part;
  }
}

void check_cleaning(const std::string& raw, bool personal) {
  const Cleaned once = clean(raw, {personal});
  const Cleaned twice = clean(once.text, {personal});
  RC_ASSERT(is_valid_utf8(once.text));
  RC_ASSERT(once.text.find_first_of("\0\r\x1B"s) == std::string::npos);
  RC_ASSERT(once.text.find("<private>") == std::string::npos);
  RC_ASSERT(twice.text == once.text);
  RC_ASSERT(twice.removals == 0U);
}

RC_GTEST_PROP(Clean, TakesAnyBytes, (const std::string& raw, bool personal)) {
  check_cleaning(raw, personal);
}

RC_GTEST_PROP(Clean, IsIdempotentOnTroublesomeParts, (bool personal)) {
  const auto part = rc::gen::element<std::string>(
      "<private>", "</private>", "<pri", "vate>", "password", "token", "=", ": ", "\"", " ", "\r",
      "\u200D", "\uFE0F", "\u20E3", "\u0301", "\u0338", "❤", "ی", "e", "ghp_", mixed(18),
      "a://b:", "@", "x.org", "\x1B", "[", "\xC3", "\u037E", "\u2000", "\u0958", "\u2ADC");
  std::string raw;
  for (const std::string& some : *rc::gen::container<std::vector<std::string>>(part)) raw += some;
  check_cleaning(raw, personal);
}

}  // namespace
}  // namespace sayso::text
