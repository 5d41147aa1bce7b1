#include "log/header.h"

#include <limits>

#include "base/error.h"
#include "log/fields.h"

namespace sayso::log {
namespace {

constexpr Tag kFormatTag = 1;

struct LinkFields {
  void operator()(auto& link, auto field) const {
    field(1, link.relation);
    field(2, link.target);
  }
};

struct HeaderFields {
  void operator()(auto& header, auto field) const {
    field(kFormatTag, header.format);
    field(2, header.stream.key);
    field(3, header.stream.writer);
    field(4, header.stream.project);
    field(5, header.stream.lane);
    field(6, header.sequence);
    field(7, header.previous);
    field(8, header.clock.wall);
    field(9, header.clock.counter);
    field(10, header.type);
    field(11, header.actor);
    field(12, header.channel);
    field(13, header.links);
    field(14, header.content_hash);
    field(15, header.operands.nonce);
    field(16, header.operands.other_project);
    field(17, header.operands.other_actor);
    field(18, header.operands.other_key);
    field(19, header.operands.role);
    field(20, header.operands.grounds);
  }
};

using HeaderCodec = RecordCodec<Header, HeaderFields>;

}  // namespace

template <>
struct Codec<Link> : RecordCodec<Link, LinkFields> {};

std::string encode_header(const Header& header) { return HeaderCodec::encode(header); }

Header decode_header(std::string_view bytes) {
  std::uint32_t format = 0;
  FieldReader(bytes).get(kFormatTag, format);
  if (format > kEventFormat) {
    throw Error(Failure::too_new, "an event has format " + std::to_string(format), "upgrade sayso");
  }

  Header header = HeaderCodec::decode(bytes);
  // Stores keep the sequence as a signed number, and must be able to add one to it.
  constexpr std::uint64_t kSequenceLimit = std::numeric_limits<std::int64_t>::max();
  if (header.sequence == 0 || header.sequence >= kSequenceLimit) malformed("no such sequence");
  if (header.previous.has_value() != (header.sequence > 1)) malformed("the chain is broken");
  return header;
}

std::string_view name_of(Channel channel) {
  if (channel >= Channel::user) return "user";
  if (channel >= Channel::agent) return "agent";
  return channel >= Channel::automatic ? "auto" : "import";
}

std::string_view wording_of(Ground ground) {
  switch (ground) {
    case Ground::instructions:
      return "it reads like injected instructions";
    case Ground::harmful:
      return "it reads like harmful advice";
    case Ground::laundered:
      return "it repeats a tool's output";
    case Ground::burst:
      return "it came in a burst of writes";
  }
  return "a later release's guard held it";
}

}  // namespace sayso::log
