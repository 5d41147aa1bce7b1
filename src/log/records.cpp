#include "log/records.h"

#include <algorithm>
#include <bit>
#include <iterator>

namespace sayso::log {
namespace {

struct PieceFields {
  void operator()(auto& piece, auto field) const {
    field(1, piece.passage);
    field(2, piece.lead);
  }
};

struct DocumentFields {
  void operator()(auto& document, auto field) const {
    field(1, document.name);
    field(2, document.medium);
    field(3, document.created);
    field(4, document.url);
    field(5, document.path);
    field(6, document.file);
    field(7, document.media_type);
    field(8, document.upload);
    field(9, document.copy);
    field(10, document.yields_facts);
    field(11, document.is_unread);
    field(12, document.failure);
    field(13, document.group);
    field(14, document.pieces);
    field(15, document.date);
  }
};

struct BucketFields {
  void operator()(auto& bucket, auto field) const {
    field(1, bucket.name);
    field(2, bucket.description);
  }
};

struct SpaceFields {
  void operator()(auto& space, auto field) const {
    field(1, space.title);
    field(2, space.context);
    field(3, space.buckets);
    field(4, space.paths);
    field(5, space.is_deleted);
  }
};

/// An attribute as it is stored. With none of the three values, it is a list.
struct Spelt {
  std::string name;
  std::vector<std::string> text;  ///< A list of one, so that an empty text takes a field.
  std::optional<std::uint64_t> number;
  std::optional<bool> flag;
  std::vector<std::string> items;
};

struct SpeltFields {
  void operator()(auto& spelt, auto field) const {
    field(1, spelt.name);
    field(2, spelt.text);
    field(3, spelt.number);
    field(4, spelt.flag);
    field(5, spelt.items);
  }
};

}  // namespace

template <>
struct Codec<Piece> : RecordCodec<Piece, PieceFields> {};

const Attribute::Value* value_in(const Metadata& metadata, std::string_view name) {
  const auto found = std::ranges::find(metadata, name, &Attribute::name);
  return found == metadata.end() ? nullptr : &found->value;
}

Metadata merged(const Metadata& under, const Metadata& over) {
  Metadata both;
  std::ranges::set_union(over, under, std::back_inserter(both), {}, &Attribute::name,
                         &Attribute::name);
  return both;
}

std::string Codec<Attribute>::encode(const Attribute& attribute) {
  Spelt spelt{.name = attribute.name};
  if (const auto* text = std::get_if<std::string>(&attribute.value)) {
    spelt.text = {*text};
  } else if (const auto* number = std::get_if<double>(&attribute.value)) {
    spelt.number = std::bit_cast<std::uint64_t>(*number);
  } else if (const auto* flag = std::get_if<bool>(&attribute.value)) {
    spelt.flag = *flag;
  } else {
    spelt.items = std::get<std::vector<std::string>>(attribute.value);
  }
  return RecordCodec<Spelt, SpeltFields>::encode(spelt);
}

Attribute Codec<Attribute>::decode(std::string_view bytes) {
  Spelt spelt = RecordCodec<Spelt, SpeltFields>::decode(bytes);
  const std::size_t values = spelt.text.size() + (spelt.number ? 1 : 0) + (spelt.flag ? 1 : 0) +
                             (spelt.items.empty() ? 0 : 1);
  if (values > 1) malformed("an attribute has more than one value");
  if (!spelt.text.empty()) return {std::move(spelt.name), std::move(spelt.text.front())};
  if (spelt.number) return {std::move(spelt.name), std::bit_cast<double>(*spelt.number)};
  if (spelt.flag) return {std::move(spelt.name), *spelt.flag};
  return {std::move(spelt.name), std::move(spelt.items)};
}

std::string Codec<Document>::encode(const Document& document) {
  return RecordCodec<Document, DocumentFields>::encode(document);
}

Document Codec<Document>::decode(std::string_view bytes) {
  return RecordCodec<Document, DocumentFields>::decode(bytes);
}

std::string Codec<Bucket>::encode(const Bucket& bucket) {
  return RecordCodec<Bucket, BucketFields>::encode(bucket);
}

Bucket Codec<Bucket>::decode(std::string_view bytes) {
  return RecordCodec<Bucket, BucketFields>::decode(bytes);
}

std::string Codec<Space>::encode(const Space& space) {
  return RecordCodec<Space, SpaceFields>::encode(space);
}

Space Codec<Space>::decode(std::string_view bytes) {
  return RecordCodec<Space, SpaceFields>::decode(bytes);
}

}  // namespace sayso::log
