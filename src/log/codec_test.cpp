#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <array>
#include <limits>
#include <tuple>

#include "base/testing.h"
#include "log/testing.h"

namespace sayso::log {
namespace {

using Texts = std::vector<std::string>;

std::string text() { return *rc::gen::arbitrary<std::string>(); }
bool flag() { return *rc::gen::arbitrary<bool>(); }

std::optional<Instant> instant() {
  if (flag()) return std::nullopt;
  return from_unix_ms(*rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::int64_t>()));
}

template <typename T>
std::vector<T> a_few(T (*make)()) {
  std::vector<T> items(*rc::gen::inRange<std::size_t>(0, 4));
  std::ranges::generate(items, make);
  return items;
}

Attribute any_attribute() {
  const std::array<Attribute::Value, 4> values{text(), *rc::gen::arbitrary<double>(), flag(),
                                               a_few(text)};
  return {text(), values.at(*rc::gen::element(0U, 1U, 2U, 3U))};
}

Document any_document() {
  return {
      text(),
      Medium{*rc::gen::arbitrary<std::uint8_t>()},
      instant().value_or(Instant{}),
      text(),
      text(),
      text(),
      text(),
      flag() ? std::optional(hash<decltype(Document::upload)::value_type>({text()})) : std::nullopt,
      *rc::gen::arbitrary<std::uint32_t>(),
      flag(),
      flag(),
      text(),
      a_few(any_attribute),
      a_few(+[] { return Piece{hash<EventId>({text()}), text()}; })};
}

Space any_space() {
  return {text(), text(), a_few(+[] { return Bucket{text(), text()}; }), a_few(text), flag()};
}

Content any_content() {
  Content content{.statement = {text(), Kind{*rc::gen::arbitrary<std::uint8_t>()}, text(), text(),
                                text(), *rc::gen::arbitrary<Texts>(), *rc::gen::arbitrary<Texts>(),
                                instant(), instant(), text(), text()},
                  .origin = {instant(), text(), text(), text(), text()}};
  content.statement.metadata = a_few(any_attribute);
  content.statement.notes = a_few(any_attribute);
  if (flag()) content.statement.document = any_document();
  if (flag()) content.statement.space = any_space();
  return content;
}

Event claim(const Content& content = {.statement = {.text = "queue: SQS"}}) {
  return TestWriter("a").write({.type = EventType::claim, .channel = Channel::user}, content);
}

void change_a_byte(std::string& bytes) {
  char& byte =
      bytes[*rc::gen::resize(rc::kNominalSize, rc::gen::inRange<std::size_t>(0, bytes.size()))];
  byte = static_cast<char>(byte ^ *rc::gen::inRange(1, 256));
}

RC_GTEST_PROP(Codec, AnEventComesBackAsItWasSigned, ()) {
  const Event event = claim(any_content());
  const Event read = verify(event.envelope);
  RC_ASSERT(read.id == event.id && read.header == event.header && read.content == event.content);
}

RC_GTEST_PROP(Codec, NoChangedByteGetsThrough, (bool in_header)) {
  Envelope envelope = claim(any_content()).envelope;
  change_a_byte(in_header ? envelope.header : *envelope.content);
  RC_ASSERT_THROWS_AS(std::ignore = verify(envelope), Error);
}

RC_GTEST_PROP(Codec, ANumberHasOneSpelling, (const std::string& bytes)) {
  const std::string start = bytes.substr(0, *rc::gen::inRange<std::size_t>(0, 12));
  try {
    RC_ASSERT(encode(decode<std::uint64_t>(start)) == start);
  } catch (const Error& error) {
    RC_ASSERT(error.failure() == Failure::damaged);
  }
}

RC_GTEST_PROP(Codec, ContentThatIsCutShortIsRefused, ()) {
  const std::string bytes = encode(any_content());
  const std::string cut = bytes.substr(0, *rc::gen::inRange<std::size_t>(0, bytes.size()));
  RC_ASSERT_THROWS_AS(std::ignore = decode<Content>(cut), Error);
}

TEST(Codec, RefusesOtherSpellings) {
  const auto refused = [](const char* hex, const char* why) {
    EXPECT_THAT([&] { return decode<Statement>(*from_hex(hex)); },
                fails_with(Failure::damaged, why));
  };
  refused("030161010161", "out of order");
  refused("010161010162", "repeated");
  refused("0100", "empty text");
  refused("01810061", "padded");
  refused("010561", "cut short");
  refused("080affffffffffffffffff02", "too large");
  refused("1206020161040101", "one value");
  refused("1206020161020162", "one value");
  refused("1203040102", "too large");
}

RC_GTEST_PROP(Codec, ADamagedRecordIsRefusedOrHasASpellingOfItsOwn, ()) {
  std::string bytes = encode(Statement{.document = any_document(), .space = any_space()});
  change_a_byte(bytes);
  try {
    const std::string spelling = encode(decode<Statement>(bytes));
    RC_ASSERT(encode(decode<Statement>(spelling)) == spelling);
  } catch (const Error& error) {
    RC_ASSERT(error.failure() == Failure::damaged);
  }
}

TEST(Metadata, MergesInOrderOfNameWithTheLaterValue) {
  const Metadata both = merged({{"a", 1.0}, {"c", 1.0}}, {{"b", true}, {"c", true}});
  EXPECT_EQ(both, (Metadata{{"a", 1.0}, {"b", true}, {"c", true}}));
  EXPECT_EQ(value_in(both, "b"), &both[1].value);
  EXPECT_EQ(value_in(both, "B"), nullptr);
}

TEST(Codec, RelaysWhatItDoesNotKnow) {
  const SigningKey key(Seed{});
  Envelope envelope =
      sign({.type = EventType{200}, .links = {{Relation{99}}}}, std::nullopt, key).envelope;
  envelope.header += FieldWriter().put(1000, std::string("later")).finish();
  envelope.signature = key.sign(hash<EventId>({"sayso event", envelope.header}));

  const Event event = verify(envelope);
  EXPECT_EQ(event.envelope, envelope);
  EXPECT_EQ(event.header.type, EventType{200});
}

TEST(Codec, RefusesALaterFormatAndABrokenChain) {
  EXPECT_THAT([] { return decode_header(encode_header({.format = 2})); },
              fails_with(Failure::too_new));
  EXPECT_THAT([] { return decode_header(encode_header({.sequence = 2})); },
              fails_with(Failure::damaged));
}

TEST(Event, StillVerifiesOnceItsContentIsErased) {
  const Event event = claim();
  Envelope erased = event.envelope;
  erased.content.reset();
  EXPECT_EQ(verify(erased).id, event.id);
}

TEST(Clock, NeverGoesBack) {
  const Instant now = from_unix_ms(1000);
  EXPECT_EQ(tick({from_unix_ms(999), 5}, now), (Clock{now, 0}));
  EXPECT_EQ(tick({from_unix_ms(2000), 5}, now), (Clock{from_unix_ms(2000), 6}));
  EXPECT_EQ(tick({now, std::numeric_limits<std::uint32_t>::max()}, now),
            (Clock{from_unix_ms(1001), 0}));
}

}  // namespace
}  // namespace sayso::log
