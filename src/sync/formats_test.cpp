// Codes, messages and bundles, whole and broken.
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <sstream>

#include "sync/bundle.h"
#include "sync/members.h"
#include "sync/spelling.h"
#include "sync/testing.h"

namespace sayso::sync {
namespace {

std::size_t place_in(const std::string& bytes) {
  return *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, bytes.size()));
}

std::string damaged(std::string bytes) {
  const std::size_t at = place_in(bytes);
  if (*rc::gen::arbitrary<bool>()) return bytes.substr(0, at);
  bytes[at] = static_cast<char>(bytes[at] ^ *rc::gen::inRange(1, 256));
  return bytes;
}

RC_GTEST_PROP(Spelling, SurvivesWrappingAndNoOtherChange, (const std::string& bytes)) {
  std::string word = spelt("x-", bytes);
  const auto read = unspelt("x-", damaged(word));
  RC_ASSERT(!read || read == bytes);
  word.insert(std::max<std::size_t>(2, place_in(word)), "\r\n  ");
  RC_ASSERT(unspelt("x-", "\xEF\xBB\xBF " + word + "\n") == bytes);
}

TEST(Code, ItsAddressCanBeNothingButAHostAndAPort) {
  for (const char* address : {"", "hub", "hub:", ":1", "hub:1/x:1", "a@hub:1", "hub:1 ", "hub:x"}) {
    EXPECT_THAT([&] { std::ignore = Code::parse(Code{address}.word()); },
                fails_with(Failure::usage));
  }
  EXPECT_EQ(Code::parse(Code{"[::1]:6768"}.word()).address, "[::1]:6768");
}

TEST(Wire, KeepsItsBytes) {
  const Range range{{.lane = log::Lane::members}, {.sequence = 300}};
  const std::string zeros(32, '0');
  EXPECT_EQ(to_hex(log::encode(Page{.rest = {range}})),
            "02730149"
            "0120" +
                zeros + zeros + "0210" + zeros + "0310" + zeros + "040104" +
                "0226"
                "0120" +
                zeros + zeros + "0202ac02");
  EXPECT_EQ(to_hex(log::encode(Tally{1, 2, {Refusal::early}})), "010101020102030105");
}

struct Pair {
  Pair() {
    sender.say("queue: SQS");
    project = share(*sender.engine, kShop, kUser, std::nullopt);
    add_member(*sender.engine, project, kUser, {self_of(*receiver.engine).peer()}, "");
  }

  Unbundled import(const std::string& bundle) {
    std::istringstream file(bundle);
    return import_bundle(*receiver.engine, kUser, file, [](const std::string&) {}, no_progress);
  }

  Network network;
  Node& sender = network.add("sender");
  Node& receiver = network.add("receiver");
  ProjectId project;
};

TEST(Bundle, ThatIsDamagedAnywhereIsRefused) {
  Pair pair;
  std::string bundle;
  export_bundle(*pair.sender.engine, pair.project,
                [&](std::string_view bytes) { bundle += bytes; });
  EXPECT_TRUE(rc::check([&] { RC_ASSERT_THROWS_AS(pair.import(damaged(bundle)), Error); }));
  EXPECT_EQ(pair.receiver.engine->store().count_memories({.projects = {pair.project}}), 0);
  EXPECT_THAT(pair.import(bundle).received.refusals, testing::IsEmpty());
  EXPECT_EQ(pair.receiver.engine->store().count_memories({.projects = {pair.project}}), 1);
}

TEST(Hub, AnswersADamagedMessageOrObjects) {
  Pair pair;
  const Self self = self_of(*pair.receiver.engine);
  const Envelopes events = pair.sender.all_for(pair.receiver);
  const Page page{events, {{log::unpack(events.back()).header.stream}}};
  const std::map<std::string_view, std::string> messages{
      {route::kHello, log::encode(Hello{{pair.project}, events, {EventId{}}})},
      {route::kJoin, log::encode(Knock{.name = "x", .credentials = events})},
      {route::kPull, log::encode(page)},
      {route::kPush, log::encode(page)}};
  const std::uint64_t before = pair.sender.engine->store().count_memories({{pair.project}});
  EXPECT_TRUE(rc::check([&] {
    for (const auto& [route, message] : messages) {
      const std::string body = damaged(message);
      try {
        std::ignore =
            answer_message(*pair.sender.engine, route, Pass::make(self, {}, route, body), body);
      } catch (const Error& error) {
        RC_ASSERT(error.failure() != Failure::system);
      }
    }
  }));
  EXPECT_EQ(pair.sender.engine->store().count_memories({{pair.project}}), before);
}

}  // namespace
}  // namespace sayso::sync
