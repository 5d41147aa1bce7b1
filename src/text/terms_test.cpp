#include "text/terms.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <algorithm>

#include "text/ascii.h"
#include "text/unicode.h"

namespace sayso::text {
namespace {

using testing::ElementsAre;

std::size_t words_found(std::string_view query, std::string_view text) {
  const std::vector<std::string> terms = index_terms(text);
  return std::ranges::count_if(query_words(query), [&terms](const QueryWord& word) {
    return std::ranges::find_first_of(word.terms, terms) != word.terms.end();
  });
}

void expect_found(std::string_view text, const std::vector<std::string_view>& queries) {
  for (const std::string_view query : queries) {
    const std::size_t words = std::max<std::size_t>(query_words(query).size(), 1);
    EXPECT_EQ(words_found(query, text), words) << query << " in " << text;
  }
}

void expect_one_word(const std::vector<std::string_view>& forms) {
  for (const std::string_view form : forms) expect_found(form, forms);
}

std::vector<std::string> written(std::string_view query) {
  std::vector<std::string> words;
  for (const QueryWord& word : query_words(query)) words.push_back(word.written);
  return words;
}

TEST(Unicode, ChecksAndCutsUtf8) {
  EXPECT_TRUE(is_valid_utf8("aş語😀\uFFFD"));
  for (const char* bad : {"\xC3", "\xC0\x80", "\xED\xA0\x80", "\xF4\x90\x80\x80", "a\x80"}) {
    EXPECT_FALSE(is_valid_utf8(bad));
  }
  EXPECT_EQ(prefix("aş語", 5), "aş");
  EXPECT_EQ(prefix("aş語", 6), "aş語");
  EXPECT_EQ(prefix("語", 2), "");
}

TEST(Unicode, ComparesWithoutCaseOrSpacing) {
  EXPECT_EQ(one_line(" a\r\n\tb\u3000c "), "a b c");
  EXPECT_EQ(comparable("Use  PNPM."), comparable("use pnpm"));
  EXPECT_EQ(comparable("IŞIK İÇİN"), comparable("ışık için"));
  EXPECT_NE(comparable("git add ."), comparable("git add"));
  EXPECT_NE(comparable("x²"), comparable("x2"));
}

TEST(Terms, FoldCaseAndAccents) {
  expect_one_word({"ISTANBUL", "İstanbul", "istanbul"});
  expect_one_word({"ıslak", "islak", "ISLAK"});
  expect_one_word({"café", "cafe\u0301", "CAFE", "ｃａｆｅ"});
  expect_one_word({"Straße", "strasse"});
  expect_one_word({"Ёлка", "елка"});
}

TEST(Terms, SplitIdentifiersAndPaths) {
  expect_one_word({"user_name", "userName", "UserName", "user-name", "USER_NAME"});
  expect_found("parseHTTPHeader", {"parse", "http", "headers"});
  expect_found("see src/billing/invoice_store.cpp.",
               {"billing", "invoice", "invoice_store", "invoice_store.cpp",
                "src\\billing\\invoice_store.cpp"});
  expect_found("PostgreSQL, URLs, IPv6 and Node.js",
               {"postgresql", "url", "ipv6", "nodejs", "node"});
  expect_found("C++20 and C#", {"c++", "cpp", "c#"});
  EXPECT_EQ(words_found("c++", "C and C#"), 0);
  EXPECT_EQ(words_found("15", "version 1.5"), 0);
}

TEST(Terms, StemEnglish) {
  expect_one_word({"deploy", "deploys", "deployed", "deploying"});
  expect_one_word({"user", "users", "user's", "user’s"});
  using Pair = std::pair<const char*, const char*>;
  for (const auto& [a, b] : {Pair{"note", "not"}, Pair{"handler", "hand"}, Pair{"login", "log"},
                             Pair{"team", "tea"}, Pair{"table", "tab"}, Pair{"docker", "dock"}}) {
    EXPECT_EQ(words_found(a, b), 0) << a;
  }
}

TEST(Terms, StemTurkish) {
  expect_one_word({"veritabanı", "veritabanında", "veritabanlarını", "veritabaninda",
                   "VERİTABANINDAN", "veritabanımızdaki", "veritabanına"});
  expect_one_word({"dosya", "dosyayı", "dosyalar", "dosyasında", "dosyalarından", "dosyanın"});
  expect_one_word({"sunucu", "sunucuya", "sunucuda", "sunucuları", "sunucusunun"});
  expect_one_word({"bellek", "belleği", "bellekte", "belleğin"});
  expect_one_word(
      {"kullan", "kullanıyoruz", "kullanılır", "kullanmak", "kullandık", "kullanmayın"});
  expect_one_word({"başla", "başlıyor", "başladı", "başlayacak"});
  expect_one_word({"şifre", "şifreyi", "sifreler", "şifresi"});
  expect_one_word({"test", "testler", "testleri", "testte"});
  expect_one_word({"Redis", "Redis'te", "Redis’ten", "rediste"});
}

TEST(Terms, FindWordsInScriptsWithoutSpaces) {
  expect_found("我们用Redis做缓存，数据库加锁", {"缓存", "数据库", "锁", "redis"});
  expect_found("設定はconfig_pathのデータベースに保存する",
               {"設定", "データベース", "ﾃﾞｰﾀ", "config_path"});
  expect_found("데이터베이스에서 락을 겁니다", {"데이터베이스", "락"});
  expect_found("เราใช้ฐานข้อมูลใหม่", {"ฐานข้อมูล", "ใช้"});
  EXPECT_GT(words_found("锁在哪里", "先加锁再写"), 0);
  EXPECT_EQ(words_found("缓存是什么", "这是我的书"), 0);
}

TEST(Terms, KeepMarksInTheirWords) {
  EXPECT_THAT(index_terms("हिन्दी किताब"), ElementsAre("हिन्दी", "किताब"));
  expect_one_word({"كِتَاب", "كتاب"});
}

TEST(QueryWords, DropStopWordsAndRepeats) {
  EXPECT_THAT(written("How don't we deploy the Deploys?"), ElementsAre("deploy"));
  EXPECT_THAT(written("bu proje için hangi kuyruk"), ElementsAre("proje", "kuyruk"));
  EXPECT_THAT(written("to be or not to be"), ElementsAre("to", "be", "or", "not"));
  EXPECT_THAT(written(" ?! "), ElementsAre());
}

TEST(QueryWords, MarkNamesAndCompounds) {
  const auto marked = [](std::string_view query, bool QueryWord::* mark) {
    std::vector<std::string> words;
    for (const QueryWord& word : query_words(query)) {
      if (word.*mark) words.push_back(word.written);
    }
    return words;
  };
  EXPECT_THAT(marked("Deploy to Şube. Check Redis\n- Retry: AWS", &QueryWord::is_name),
              ElementsAre("Şube", "Redis", "AWS"));
  EXPECT_THAT(marked("FIX THE BUILD", &QueryWord::is_name), ElementsAre());
  EXPECT_THAT(marked("try auto-commit mode", &QueryWord::in_compound),
              ElementsAre("auto-commit", "auto", "commit"));
}

RC_GTEST_PROP(Terms, AreWellFormedAndFindTheirOwnText, ()) {
  const auto part = rc::gen::oneOf(
      rc::gen::arbitrary<std::string>(),
      rc::gen::element<std::string>("İ", "語", "の", "\u0301", "ـ", "½", "ﷺ", "c", "++", "'", "_",
                                    "/", "ları", "Ab", "1", std::string(70, 'x')));
  std::string text;
  for (const std::string& some : *rc::gen::container<std::vector<std::string>>(part)) text += some;
  for (const std::string& term : index_terms(text)) {
    RC_ASSERT(!term.empty() && term.size() <= 64U && is_valid_utf8(term));
    RC_ASSERT(std::ranges::all_of(term, [](char c) {
      return !ascii::is_ascii(c) || ascii::is_lower(c) || ascii::is_digit(c);
    }));
  }
  RC_ASSERT(words_found(text, text) == query_words(text).size());
}

}  // namespace
}  // namespace sayso::text
