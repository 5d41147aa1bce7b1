#include "text/budget.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <vector>

#include "text/unicode.h"

namespace sayso::text {
namespace {

TEST(EstimateTokens, IsCloseToO200k) {
  const std::vector<std::pair<double, std::string_view>> counted{
      {157,
       "Conventions\n"
       "- we use pnpm, never npm (user, 2026-12-25, #3fa91c07)\n"
       "- run `make lint` before every commit (user, 2026-11-02, #b81d44e0)\n"
       "Decisions\n"
       "- queue: SQS, because RabbitMQ lost messages on failover (agent, 2026-10-14, #09ce7a5f)\n"
       "- sessions are stored in Redis with a lifetime of one day (user, 2026-09-30, #e4420bd1)\n"
       "Facts\n"
       "- the billing code lives in services/billing/invoice.ts (agent, 2026-12-01, #7c3f9a12)\n"},
      {99,
       "Conventions\n"
       "- bağımlılıkları her zaman pnpm ile kuruyoruz (user, 2026-12-25, #51d0e6ab)\n"
       "- ana dala doğrudan gönderme yapılmaz (user, 2026-08-19, #a7729c3e)\n"
       "Decisions\n"
       "- oturumlar veritabanında değil Redis'te tutuluyor (agent, 2026-10-03, #2be8f410)\n"},
      {39,
       "The nightly job copies the orders of the last day to the warehouse. If it fails, wait for "
       "the lock to be released and start it again by hand, since the scheduler never tries "
       "twice."},
      {51,
       "Gece çalışan iş, son günün siparişlerini veri ambarına kopyalar. Başarısız olursa kilidin "
       "açılmasını bekleyin ve işi elle yeniden başlatın, çünkü zamanlayıcı ikinci kez denemez."},
      {39,
       "Der nächtliche Lauf kopiert die Bestellungen des letzten Tages ins Lager. Schlägt er fehl, "
       "warte auf die Freigabe der Sperre und starte ihn von Hand neu."},
      {38,
       "Ночная задача копирует заказы за последний день в хранилище. Если она завершилась с "
       "ошибкой, дождитесь снятия блокировки и запустите её вручную."},
      {35,
       "夜间任务会把前一天的订单复制到数据仓库。如果任务失败，请等待锁释放后手动重新启动，因为调度"
       "器不会再次尝试。"},
      {46,
       "夜間のジョブは前日の注文をデータウェアハウスにコピーします。失敗した場合は、ロックが解除さ"
       "れるのを待ってから手動で再実行してください。"},
      {35,
       "for (const auto& order : orders) {\n"
       "  if (order.total_cents > limit) {\n"
       "    rejected.push_back(order.id);\n"
       "  }\n"
       "}\n"
       "return rejected.size();\n"},
      {29,
       "src/billing/invoice_store.cpp\n"
       "web/components/UserMenu.tsx\n"
       ".github/workflows/release.yml\n"
       "docs/architecture/overview.md\n"},
  };
  for (const auto& [tokens, text] : counted) {
    // A few words that happen to be common or rare move a short text by more than a tenth.
    const double allowed = text.starts_with("Conventions") ? tokens / 20 : tokens / 10 + 2.5;
    EXPECT_NEAR(static_cast<double>(estimate_tokens(text)), tokens, allowed) << text;
  }
  EXPECT_EQ(estimate_tokens(""), 0);
  EXPECT_EQ(estimate_tokens("a"), 1);
}

TEST(Shorten, EndsAfterANearClauseOrElseAWord) {
  EXPECT_EQ(shorten("it fits", 7), "it fits");
  EXPECT_EQ(shorten("deploys happen on Mondays, unless it rains", 37),
            "deploys happen on Mondays…");
  EXPECT_EQ(shorten("no, deploys happen on Mondays only", 27), "no, deploys happen on…");
  EXPECT_EQ(shorten("我们使用数据库保存订单", 16), "我们使用…");
  EXPECT_EQ(shorten(std::string(50, 'a'), 8), "aaaaa…");
  EXPECT_EQ(shorten("anything", 2), "");
}

TEST(Shorten, NeverCutsWhatIsTypedOrQuoted) {
  for (const std::string whole :
       {"`make clean, all`", "\"one, two three\"", "'one two'", "“one two”",
        "src/billing/invoice.cpp", "git push --force-with-lease origin main", "rm -rf build/cache",
        "CI=1 pnpm run test", "./setup --prefix out"}) {
    const std::string text = "then " + whole + " and that is all of it";
    for (std::size_t bytes = 7; bytes < 8 + whole.size(); ++bytes) {
      EXPECT_EQ(shorten(text, bytes), "then…");
    }
    EXPECT_EQ(shorten(text, 8 + whole.size()), "then " + whole + "…");
  }
}

RC_GTEST_PROP(Shorten, GivesAStartWithinTheLimit, ()) {
  const auto part = rc::gen::element<std::string>("a", "ş", "語", "。", " ", "\n", ",", "`", "'",
                                                  "“", "”", "-f", "git", "/", "\\");
  std::string text;
  for (const std::string& some : *rc::gen::container<std::vector<std::string>>(part)) text += some;
  const auto bytes = *rc::gen::inRange<std::size_t>(3, 80);
  const std::string shortened = shorten(text, bytes);
  RC_ASSERT(shortened.size() <= bytes && is_valid_utf8(shortened));
  if (text.size() > bytes) {
    RC_ASSERT(shortened.ends_with("…") &&
              text.starts_with(shortened.substr(0, shortened.size() - 3)));
  }
}

}  // namespace
}  // namespace sayso::text
