// The erasable part of an event: all of its text.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/time.h"
#include "log/crypto.h"
#include "log/fields.h"
#include "log/ids.h"
#include "log/records.h"

namespace sayso::log {

/// The numbers are stored and signed: add values, and never change one.
enum class Kind : std::uint8_t {
  convention = 1,
  preference = 2,
  procedure = 3,
  decision = 4,
  fact = 5,
  fix = 6,
  bug = 7,
  todo = 8,
  note = 9,
  session = 10,
};

inline constexpr std::array kKinds = {
    Kind::convention, Kind::preference, Kind::procedure, Kind::decision, Kind::fact,
    Kind::fix,        Kind::bug,        Kind::todo,      Kind::note,     Kind::session};

/// A kind from a later release reads as a note.
[[nodiscard]] std::string_view name_of(Kind kind);

/// Something that a claim is about. Only the name is needed.
struct Mention {
  std::string name;
  std::string type;
  std::vector<std::string> aliases;

  bool operator==(const Mention&) const = default;
};

/// A typed relation between two entities, by name.
struct Edge {
  std::string from;
  std::string type;
  std::string to;

  bool operator==(const Edge&) const = default;
};

/// The numbers are stored and signed.
enum class Action : std::uint8_t {
  merge = 1,    ///< The other entities into the first.
  split = 2,    ///< Each entity from those that it was merged with.
  confirm = 3,  ///< One claim.
  demote = 4,   ///< One claim.
  replace = 5,  ///< The earlier of two claims, since the later gives a new value.
  reword = 6,   ///< The earlier of two claims, since the later says the same.
};

[[nodiscard]] std::string_view name_of(Action action);

/// What a proposal asks a user to do.
struct Motion {
  Action action{};
  std::vector<std::string> entities;
  std::vector<EventId> claims;

  bool operator==(const Motion&) const = default;
};

/// What was said. A passage has only text, thread, speaker and category.
struct Statement {
  std::string text;
  std::optional<Kind> kind;
  std::string subject;
  /// The subject as it is compared. Recorded, since builds may come to normalise differently.
  std::string subject_key;
  std::string body;
  std::vector<std::string> tags;
  std::vector<std::string> files;
  std::optional<Instant> valid_from;
  std::optional<Instant> valid_until;  ///< The first instant at which it no longer holds.
  std::string thread;
  std::string speaker;
  /// A heading to file it under: "errors and fixes", "billing".
  std::string category;
  /// The part of the checkout in which alone it holds, from the top: "packages/web".
  std::string folder;
  /// The host that a handoff is for, if it is not for any.
  std::string recipient;
  std::vector<Mention> entities;
  std::vector<Edge> edges;
  /// Makes it a proposal, which is never believed. The body is then its rationale.
  std::optional<Motion> motion;
  /// An application's own, by which it can filter.
  Metadata metadata;
  /// What an application has noted about a claim, such as why it expires. It is only given back.
  Metadata notes;
  /// Either makes a passage a record, which no search finds. A document's text is its title.
  std::optional<Document> document;
  std::optional<Space> space;

  bool operator==(const Statement&) const = default;

  [[nodiscard]] bool is_record() const { return document || space; }
  [[nodiscard]] bool is_searchable() const { return !motion && !is_record(); }
};

/// Equal for two offers of one thing from one source, which makes ingest idempotent.
using SourceKey = FixedBytes<struct SourceKeyTag, 16>;

using FileDigest = FixedBytes<struct FileDigestTag, 16>;

/// What a file held when a claim about it was made.
struct Sighting {
  std::string file;  ///< From the top of the checkout.
  std::optional<FileDigest> digest;
  /// Those that the claim and the file both had.
  std::vector<std::string> names;

  bool operator==(const Sighting&) const = default;
};

/// When and where it was said.
struct Origin {
  std::optional<Instant> at;  ///< If that was before it was recorded.
  std::string agent;
  std::string session;
  std::string source;  ///< For people to follow: a URL, a commit, a meeting.
  std::string ref;     ///< The caller's own opaque name for it.
  std::optional<SourceKey> source_key;
  std::string branch;
  /// Equal for what was said in one working tree, and no clue to its path.
  std::string worktree;
  /// Which of its session's compactions it comes from, counting from 1.
  std::optional<std::uint32_t> generation;
  /// The commit that it gives the reason for.
  std::string commit;
  std::vector<Sighting> sightings;

  bool operator==(const Origin&) const = default;
};

struct Content {
  /// Goes with the text, so that the hash left in the header cannot confirm a guess at it.
  Nonce salt;
  Statement statement;
  Origin origin;

  bool operator==(const Content&) const = default;
};

template <>
struct Codec<Statement> {
  static std::string encode(const Statement& statement);
  static Statement decode(std::string_view bytes);
};

template <>
struct Codec<Origin> {
  static std::string encode(const Origin& origin);
  static Origin decode(std::string_view bytes);
};

template <>
struct Codec<Content> {
  static std::string encode(const Content& content);
  static Content decode(std::string_view bytes);
};

}  // namespace sayso::log
