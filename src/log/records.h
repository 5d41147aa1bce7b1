// What applications store beside claims and passages: metadata, documents and namespaces.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/time.h"
#include "log/fields.h"
#include "log/ids.h"

namespace sayso::log {

struct Attribute {
  using Value = std::variant<std::string, double, bool, std::vector<std::string>>;

  std::string name;
  Value value;

  bool operator==(const Attribute&) const = default;
};

/// In order of name, each name once.
using Metadata = std::vector<Attribute>;

/// Null if there is none of that name.
[[nodiscard]] const Attribute::Value* value_in(const Metadata& metadata, std::string_view name);
/// Both, with the value of `over` where they share a name.
[[nodiscard]] Metadata merged(const Metadata& under, const Metadata& over);

/// The numbers are stored and signed.
enum class Medium : std::uint8_t {
  text = 1,
  conversation = 2,
  webpage = 3,
  pdf = 4,
  image = 5,
  audio = 6,
  video = 7,
};

/// A passage in its place in a document.
struct Piece {
  EventId passage;
  /// What stands between it and the one before: white space, and any speaker's label.
  std::string lead;

  bool operator==(const Piece&) const = default;
};

/// One version of a document. Its text is in passages, which versions share, so that one more turn
/// of a conversation costs only that turn. Its id is the event's source key.
struct Document {
  std::string name;  ///< The caller's own id for it.
  Medium medium = Medium::text;
  Instant created;
  std::string url;
  std::string path;  ///< Where the caller files it.
  /// The name and the media type that came with an upload.
  std::string file;
  std::string media_type;
  /// Of the upload, by which a retry is known.
  std::optional<FixedBytes<struct UploadTag, 16>> upload;
  /// A document in several namespaces has a copy in each, and this is their order.
  std::uint32_t copy = 0;
  bool yields_facts = true;
  /// Its upload or URL has not been read yet.
  bool is_unread = false;
  std::string failure;
  /// Its facts meet only those of the same group.
  Metadata group;
  std::vector<Piece> pieces;
  /// When its latest text was written, if the caller has said.
  std::optional<Instant> date;

  bool operator==(const Document&) const = default;
};

/// A heading of a profile.
struct Bucket {
  std::string name;
  std::string description;

  bool operator==(const Bucket&) const = default;
};

/// What an application has set for a project that it uses as a namespace.
struct Space {
  std::string title;
  /// Steers the extraction of facts.
  std::string context;
  std::vector<Bucket> buckets;
  std::vector<std::string> paths;
  bool is_deleted = false;

  bool operator==(const Space&) const = default;
};

template <>
struct Codec<Attribute> {
  static std::string encode(const Attribute& attribute);
  static Attribute decode(std::string_view bytes);
};

template <>
struct Codec<Document> {
  static std::string encode(const Document& document);
  static Document decode(std::string_view bytes);
};

template <>
struct Codec<Bucket> {
  static std::string encode(const Bucket& bucket);
  static Bucket decode(std::string_view bytes);
};

template <>
struct Codec<Space> {
  static std::string encode(const Space& space);
  static Space decode(std::string_view bytes);
};

}  // namespace sayso::log
