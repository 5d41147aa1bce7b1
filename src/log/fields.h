// The one encoding of headers and content: fields in order of tag, each a tag, a length and a
// value.
//
// Ids are hashes of these bytes, so a record has exactly one spelling: tags never fall, and numbers
// take their shortest form. A reader steps over tags that it does not know, which lets a later
// release add fields. JSON and CBOR were passed over because neither is canonical as libraries
// write it. A claim's header is about 190 bytes. docs/format.md has the grammar.
#pragma once

#include <concepts>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "base/bytes.h"
#include "base/time.h"

namespace sayso::log {

using Tag = std::uint32_t;

/// Throws Failure::damaged.
[[noreturn]] void malformed(std::string_view what);

/// How a type is spelt as a field's value. Records specialise it to nest in other records.
template <typename T>
struct Codec;

template <typename T>
[[nodiscard]] std::string encode(const T& value) {
  return Codec<T>::encode(value);
}

/// Throws Failure::damaged unless the bytes are the canonical spelling of a T.
template <typename T>
[[nodiscard]] T decode(std::string_view bytes) {
  return Codec<T>::decode(bytes);
}

/// Fields must be put in order of tag. Empty text and absent values take no field.
class FieldWriter {
 public:
  template <typename T>
  FieldWriter& put(Tag tag, const T& value) {
    return put_bytes(tag, encode(value));
  }
  FieldWriter& put(Tag tag, const std::string& text) {
    return text.empty() ? *this : put_bytes(tag, text);
  }
  template <typename T>
  FieldWriter& put(Tag tag, const std::optional<T>& value) {
    return value ? put(tag, *value) : *this;
  }
  template <typename T>
  FieldWriter& put(Tag tag, const std::vector<T>& values) {
    for (const T& value : values) put_bytes(tag, encode(value));
    return *this;
  }

  [[nodiscard]] std::string finish() { return std::move(bytes_); }

 private:
  FieldWriter& put_bytes(Tag tag, std::string_view value);

  std::string bytes_;
};

/// Fields must be got in order of tag. Only text, optionals and vectors may be missing.
class FieldReader {
 public:
  explicit FieldReader(std::string_view bytes) : rest_(bytes) { advance(); }

  template <typename T>
  FieldReader& get(Tag tag, T& value) {
    const auto bytes = take_single(tag);
    if (!bytes) malformed("a field is missing");
    value = decode<T>(*bytes);
    return *this;
  }
  FieldReader& get(Tag tag, std::string& text);
  template <typename T>
  FieldReader& get(Tag tag, std::optional<T>& value) {
    if (const auto bytes = take_single(tag)) value = decode<T>(*bytes);
    return *this;
  }
  template <typename T>
  FieldReader& get(Tag tag, std::vector<T>& values) {
    while (const auto bytes = take(tag)) values.push_back(decode<T>(*bytes));
    return *this;
  }

  /// Checks the form of the fields that were not asked for.
  void finish();

 private:
  void advance();
  std::optional<std::string_view> take(Tag tag);
  std::optional<std::string_view> take_single(Tag tag);

  std::string_view rest_;
  std::uint64_t tag_ = 0;
  std::optional<std::string_view> value_;  ///< Of the field that is next, if there is one.
};

/// The codec of a record that lists its fields once, for both directions, in a function object
/// `Fields` that is called as `fields(record, field)` and calls `field(tag, member)` for each.
template <typename Record, typename Fields>
struct RecordCodec {
  static std::string encode(const Record& record) {
    FieldWriter writer;
    Fields{}(record, [&](Tag tag, const auto& member) { writer.put(tag, member); });
    return writer.finish();
  }
  static Record decode(std::string_view bytes) {
    Record record{};
    FieldReader reader(bytes);
    Fields{}(record, [&](Tag tag, auto& member) { reader.get(tag, member); });
    reader.finish();
    return record;
  }
};

template <>
struct Codec<std::string> {
  static std::string encode(const std::string& text) { return text; }
  static std::string decode(std::string_view bytes) { return std::string(bytes); }
};

template <>
struct Codec<std::uint64_t> {
  static std::string encode(std::uint64_t number);
  static std::uint64_t decode(std::string_view bytes);
};

template <>
struct Codec<Instant> {
  static std::string encode(Instant instant);
  static Instant decode(std::string_view bytes);
};

template <std::unsigned_integral Number>
struct Codec<Number> {
  static std::string encode(Number number) { return Codec<std::uint64_t>::encode(number); }
  static Number decode(std::string_view bytes) {
    const std::uint64_t number = Codec<std::uint64_t>::decode(bytes);
    if (number > std::numeric_limits<Number>::max()) malformed("a number is too large");
    return static_cast<Number>(number);
  }
};

/// A value that this build has no name for is kept as its number.
template <typename Enum>
  requires std::is_enum_v<Enum>
struct Codec<Enum> {
  using Number = std::underlying_type_t<Enum>;
  static std::string encode(Enum value) {
    return Codec<Number>::encode(static_cast<Number>(value));
  }
  static Enum decode(std::string_view bytes) { return Enum{Codec<Number>::decode(bytes)}; }
};

template <typename Name, std::size_t Size>
struct Codec<FixedBytes<Name, Size>> {
  static std::string encode(const FixedBytes<Name, Size>& value) {
    return std::string(value.view());
  }
  static FixedBytes<Name, Size> decode(std::string_view bytes) {
    const auto value = FixedBytes<Name, Size>::from(bytes);
    if (!value) malformed("an id has the wrong length");
    return *value;
  }
};

}  // namespace sayso::log
