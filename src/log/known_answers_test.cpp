// These bytes are promised forever. They were computed apart from this code, from the rules in
// docs/format.md, with Python's hashlib and PyNaCl. If a test here fails, the code is wrong.
#include <gmock/gmock.h>

#include "log/event.h"

namespace sayso::log {
namespace {

template <typename Bytes>
Bytes filled(unsigned char byte) {
  Bytes result;
  result.bytes.fill(byte);
  return result;
}

Link link(Relation relation, unsigned char target) { return {relation, filled<EventId>(target)}; }

struct Shape {
  Lane lane;
  EventType type;
  Channel channel;
  std::vector<Link> links;
  Operands operands;
};

Event event_of(const Shape& shape, const std::optional<Content>& content = std::nullopt) {
  const SigningKey key(filled<Seed>(1));
  const ActorId actor = actor_id(key.public_key());
  return sign({.stream = {.writer = filled<Nonce>(2),
                          .project = project_id(actor, filled<Nonce>(3)),
                          .lane = shape.lane},
               .sequence = 300,
               .previous = filled<EventId>(4),
               .clock = {from_unix_ms(1'767'225'600'000), 7},
               .type = shape.type,
               .actor = actor,
               .channel = shape.channel,
               .links = shape.links,
               .operands = shape.operands},
              content, key);
}

TEST(KnownAnswers, ActorAndProjects) {
  const ActorId actor = actor_id(SigningKey(filled<Seed>(1)).public_key());
  EXPECT_EQ(actor.hex(), "75a8f7f041ba17720f362131a91612a6");
  EXPECT_EQ(project_id(actor, filled<Nonce>(3)).hex(), "1e4e625d74b35682d17eabf10d1ce582");
  EXPECT_EQ(project_id(actor, Nonce{}).hex(), "8091f407f007ec71f2541c99a0ae3d28");
}

TEST(KnownAnswers, ClaimWithEveryField) {
  const Content content{
      .salt = filled<Nonce>(5),
      .statement = {"queue: SQS",
                    Kind::decision,
                    "Queue",
                    "queue",
                    "why",
                    {"a", "b"},
                    {"q.ts"},
                    from_unix_ms(-1),
                    from_unix_ms(2000),
                    "t",
                    "s"},
      .origin = {from_unix_ms(1000), "claude", "x", "adr", "r", filled<SourceKey>(6)}};
  const Event event = event_of(
      {Lane::claims, EventType::claim, Channel::user, {link(Relation::restates, 7)}}, content);

  EXPECT_EQ(to_hex(*event.envelope.content),
            "011005050505050505050505050505050505023b010a71756575653a205351530201040305517565"
            "75650405717565756505037768790601610601620704712e74730801010902a01f0a01740b017303"
            "290102d00f0206636c61756465030178040361647205017206100606060606060606060606060606"
            "0606");
  EXPECT_EQ(to_hex(event.envelope.header),
            "01010102208a88e3dd7409f195fd52db2d3cba5d72ca6709bf1d94121bf3748801b40f6f5c031002"
            "02020202020202020202020202020204101e4e625d74b35682d17eabf10d1ce5820501010602ac02"
            "07200404040404040404040404040404040404040404040404040404040404040404080680a0d5ed"
            "ee660901070a01010b1075a8f7f041ba17720f362131a91612a60c01280d25010102022007070707"
            "070707070707070707070707070707070707070707070707070707070e207001c36ee0f25f64b1d0"
            "bcb620cd2689d68d36f86e6931a9448a5aa1a51036d7");
  EXPECT_EQ(event.id.hex(), "228c8a8ce8af01a99435abfb0489497a84b2c5430dc15f9591d1993a4e9eb850");
  EXPECT_EQ(event.envelope.signature.hex(),
            "1c2f8323d850bc92735c8d20d396db77fab0ac08b1962cd324fea1ac3bed08e6dbfd588ec036df8d"
            "96cfc81613e065f34baae1a68b4981ddcebe639c0bf3870d");
  EXPECT_EQ(verify(event.envelope).content, content);
}

TEST(KnownAnswers, FieldsOfCapture) {
  const Content content{
      .salt = filled<Nonce>(5),
      .statement = {.text = "x", .category = "goal", .folder = "web", .recipient = "codex"},
      .origin = {.branch = "main", .worktree = "ab", .generation = 2}};
  EXPECT_EQ(to_hex(encode(content)),
            "01100505050505050505050505050505050502150101780c04676f616c0d037765620e05636f6465"
            "78030d07046d61696e08026162090102");
  EXPECT_EQ(decode<Content>(encode(content)), content);
}

void expect_spelling(const Statement& statement, const std::string& hex) {
  EXPECT_EQ(to_hex(encode(statement)), hex);
  EXPECT_EQ(decode<Statement>(from_hex(hex).value()), statement);
}

TEST(KnownAnswers, Metadata) {
  using Texts = std::vector<std::string>;
  expect_spelling(
      {.text = "x",
       .metadata =
           {{"a", std::string()}, {"b", 1.5}, {"c", false}, {"d", Texts{"p", "q"}}, {"e", Texts{}}},
       .notes = {{"why", std::string("old")}}},
      "01017812050101610200120e010162030980808080808080fc3f1206010163040100120901016405"
      "01700501711203010165130a010377687902036f6c64");
}

TEST(KnownAnswers, Records) {
  const Document document{.name = "n",
                          .medium = Medium::pdf,
                          .created = from_unix_ms(1000),
                          .url = "u",
                          .path = "p",
                          .file = "f",
                          .media_type = "m",
                          .upload = filled<decltype(Document::upload)::value_type>(6),
                          .copy = 2,
                          .yields_facts = false,
                          .is_unread = true,
                          .failure = "e",
                          .group = {{"g", true}},
                          .pieces = {{filled<EventId>(7), "\n"}}};
  expect_spelling({.text = "t", .document = document},
                  "010174146301016e0201040302d00f04017505017006016607016d08100606060606060606060606"
                  "06060606060901020a01000b01010c01650d060101670401010e2501200707070707070707070707"
                  "07070707070707070707070707070707070707070702010a");
  expect_spelling({.space = Space{"t", "c", {{"b", "d"}}, {"p"}, true}},
                  "15140101740201630306010162020164040170050101");
}

TEST(KnownAnswers, NumbersOfMediaAndOfRevising) {
  using enum Medium;
  std::string numbers;
  for (const Medium medium : {text, conversation, webpage, pdf, image, audio, video})
    numbers += to_hex(encode(medium));
  EXPECT_EQ(numbers, "01020304050607");
  EXPECT_EQ(to_hex(encode(Relation::revises)), "08");
}

TEST(KnownAnswers, EveryOtherType) {
  using enum EventType;
  constexpr Lane kShared = Lane::claims;
  constexpr Channel kUser = Channel::user;
  constexpr Channel kAuto = Channel::automatic;
  const Link about = link(Relation::about, 7);
  const Link last = link(Relation::last, 7);
  const auto project = filled<ProjectId>(8);
  const auto actor = filled<ActorId>(9);
  const auto key = filled<PublicKey>(10);

  const std::vector<std::pair<const char*, Shape>> cases = {
      {"afde65f4904605f7", {Lane::passages, passage, Channel::import}},
      {"ccc38c0e345883da", {kShared, forget, Channel::agent, {about}}},
      {"10db4598fa822898", {kShared, pin, kUser, {about}}},
      {"390937797d1aa751", {kShared, unpin, kUser, {about}}},
      {"944725a406d7c609", {kShared, unrelate, kUser, {about, link(Relation::about, 8)}}},
      {"8e64ae7fdb0fae58", {kShared, tombstone, kUser, {about, link(Relation::replaces, 8)}}},
      {"0f9af022a150bad2", {kShared, found, kUser, {}, {.nonce = filled<Nonce>(3)}}},
      {"ac3c1dc61f8e354a", {kShared, rename, kUser}},
      {"e7cfc4071cb9ad00", {kShared, hint_remote, kAuto}},
      {"3dc952f9f135edcf", {kShared, hint_root, kAuto}},
      {"7ebf3dcc91265e1b", {Lane::personal, hint_path, kAuto}},
      {"27ec11f28bcc6bd6", {Lane::personal, hint_folder, kAuto}},
      {"466b1708a4b4077b", {kShared, unite, kUser, {}, {.other_project = project}}},
      {"9996fd0e9c6aedb1", {kShared, separate, kUser, {}, {.other_project = project}}},
      {"372d03edc0a0cfa1",
       {kShared, admit, kUser, {}, {.other_actor = actor, .role = Role::reader}}},
      {"7a34a5c2de706a53",
       {kShared, admit, kUser, {}, {.other_actor = actor, .role = Role::writer}}},
      {"f0b3773d87cd2bc7",
       {kShared, admit, kUser, {}, {.other_actor = actor, .role = Role::admin}}},
      {"db9773529d14dc02", {kShared, dismiss, kUser, {last}, {.other_actor = actor}}},
      {"bd009c2c4764c465", {kShared, enrol, kUser, {}, {.other_key = key}}},
      {"2fd01a32906cd166", {kShared, revoke, kUser, {last}, {.other_key = key}}},
      {"79008512e880695f", {Lane::personal, succeed, kUser, {}, {.other_actor = actor}}},
  };
  for (const auto& [start_of_id, shape] : cases) {
    EXPECT_THAT(event_of(shape).id.hex(), testing::StartsWith(start_of_id));
  }
}

TEST(KnownAnswers, Kinds) {
  std::string names;
  for (std::uint8_t number = 1; number <= 10; ++number)
    names += std::string(name_of(Kind{number})) + " ";
  EXPECT_EQ(names, "convention preference procedure decision fact fix bug todo note session ");
}

}  // namespace
}  // namespace sayso::log
