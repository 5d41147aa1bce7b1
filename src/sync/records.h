// Records in the log's encoding: the messages between machines, and what one keeps of them.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>

#include "store/store.h"

namespace sayso::sync {

struct AnyField {
  void operator()(log::Tag tag, auto& member) const;
};

/// A type whose static `fields(self, field)` calls `field(tag, member)` for each member.
template <typename T>
concept Record = requires(T& record) { T::fields(record, AnyField{}); };

struct OwnFields {
  void operator()(auto& record, auto field) const {
    std::remove_cvref_t<decltype(record)>::fields(record, field);
  }
};

struct StreamFields {
  void operator()(auto& stream, auto field) const {
    field(1, stream.key);
    field(2, stream.writer);
    field(3, stream.project);
    field(4, stream.lane);
  }
};

struct HeadFields {
  void operator()(auto& head, auto field) const {
    field(1, head.id);
    field(2, head.sequence);
  }
};

struct EnvelopeFields {
  void operator()(auto& envelope, auto field) const {
    field(1, envelope.header);
    field(2, envelope.signature);
    field(3, envelope.content);
  }
};

}  // namespace sayso::sync

namespace sayso::log {

template <sync::Record T>
struct Codec<T> : RecordCodec<T, sync::OwnFields> {};
template <>
struct Codec<Stream> : RecordCodec<Stream, sync::StreamFields> {};
template <>
struct Codec<store::Head> : RecordCodec<store::Head, sync::HeadFields> {};
template <>
struct Codec<Envelope> : RecordCodec<Envelope, sync::EnvelopeFields> {};

}  // namespace sayso::log

namespace sayso::sync {

/// Values of one type in the store's local state, each under a key of fixed size.
template <typename Key, typename Value>
class Shelf {
 public:
  constexpr explicit Shelf(std::string_view prefix) : prefix_(prefix) {}

  [[nodiscard]] std::optional<Value> find(store::Store& store, const Key& key) const {
    const auto bytes = store.local(name_of(key));
    return bytes ? std::optional(log::decode<Value>(*bytes)) : std::nullopt;
  }
  [[nodiscard]] std::map<Key, Value> all(store::Store& store) const {
    std::map<Key, Value> values;
    for (const auto& [name, bytes] : store.locals(prefix_)) {
      values.emplace(log::decode<Key>(from_hex(name.substr(prefix_.size())).value_or("")),
                     log::decode<Value>(bytes));
    }
    return values;
  }
  void put(store::Transaction& transaction, const Key& key, const Value& value) const {
    transaction.set_local(name_of(key), log::encode(value));
  }
  void remove(store::Transaction& transaction, const Key& key) const {
    transaction.remove_local(name_of(key));
  }

 private:
  [[nodiscard]] std::string name_of(const Key& key) const {
    return std::string(prefix_) + key.hex();
  }

  std::string_view prefix_;
};

}  // namespace sayso::sync
