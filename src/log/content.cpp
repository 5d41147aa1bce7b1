#include "log/content.h"

namespace sayso::log {
namespace {

struct MentionFields {
  void operator()(auto& mention, auto field) const {
    field(1, mention.name);
    field(2, mention.type);
    field(3, mention.aliases);
  }
};

struct EdgeFields {
  void operator()(auto& edge, auto field) const {
    field(1, edge.from);
    field(2, edge.type);
    field(3, edge.to);
  }
};

struct MotionFields {
  void operator()(auto& motion, auto field) const {
    field(1, motion.action);
    field(2, motion.entities);
    field(3, motion.claims);
  }
};

struct SightingFields {
  void operator()(auto& sighting, auto field) const {
    field(1, sighting.file);
    field(2, sighting.digest);
    field(3, sighting.names);
  }
};

struct StatementFields {
  void operator()(auto& statement, auto field) const {
    field(1, statement.text);
    field(2, statement.kind);
    field(3, statement.subject);
    field(4, statement.subject_key);
    field(5, statement.body);
    field(6, statement.tags);
    field(7, statement.files);
    field(8, statement.valid_from);
    field(9, statement.valid_until);
    field(10, statement.thread);
    field(11, statement.speaker);
    field(12, statement.category);
    field(13, statement.folder);
    field(14, statement.recipient);
    field(15, statement.entities);
    field(16, statement.edges);
    field(17, statement.motion);
    field(18, statement.metadata);
    field(19, statement.notes);
    field(20, statement.document);
    field(21, statement.space);
  }
};

struct OriginFields {
  void operator()(auto& origin, auto field) const {
    field(1, origin.at);
    field(2, origin.agent);
    field(3, origin.session);
    field(4, origin.source);
    field(5, origin.ref);
    field(6, origin.source_key);
    field(7, origin.branch);
    field(8, origin.worktree);
    field(9, origin.generation);
    field(10, origin.commit);
    field(11, origin.sightings);
  }
};

struct ContentFields {
  void operator()(auto& content, auto field) const {
    field(1, content.salt);
    field(2, content.statement);
    field(3, content.origin);
  }
};

}  // namespace

template <>
struct Codec<Mention> : RecordCodec<Mention, MentionFields> {};

template <>
struct Codec<Edge> : RecordCodec<Edge, EdgeFields> {};

template <>
struct Codec<Motion> : RecordCodec<Motion, MotionFields> {};

template <>
struct Codec<Sighting> : RecordCodec<Sighting, SightingFields> {};

std::string_view name_of(Kind kind) {
  switch (kind) {
    case Kind::convention:
      return "convention";
    case Kind::preference:
      return "preference";
    case Kind::procedure:
      return "procedure";
    case Kind::decision:
      return "decision";
    case Kind::fact:
      return "fact";
    case Kind::fix:
      return "fix";
    case Kind::bug:
      return "bug";
    case Kind::todo:
      return "todo";
    case Kind::session:
      return "session";
    case Kind::note:
      break;
  }
  return "note";
}

std::string_view name_of(Action action) {
  constexpr std::array kNames = {"merge", "split", "confirm", "demote", "replace", "reword"};
  const std::size_t place = static_cast<std::size_t>(action) - 1;
  return place < kNames.size() ? kNames.at(place) : "unknown";
}

std::string Codec<Statement>::encode(const Statement& statement) {
  return RecordCodec<Statement, StatementFields>::encode(statement);
}

Statement Codec<Statement>::decode(std::string_view bytes) {
  return RecordCodec<Statement, StatementFields>::decode(bytes);
}

std::string Codec<Origin>::encode(const Origin& origin) {
  return RecordCodec<Origin, OriginFields>::encode(origin);
}

Origin Codec<Origin>::decode(std::string_view bytes) {
  return RecordCodec<Origin, OriginFields>::decode(bytes);
}

std::string Codec<Content>::encode(const Content& content) {
  return RecordCodec<Content, ContentFields>::encode(content);
}

Content Codec<Content>::decode(std::string_view bytes) {
  return RecordCodec<Content, ContentFields>::decode(bytes);
}

}  // namespace sayso::log
