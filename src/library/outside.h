#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

// The ports through which the work on documents reaches the network. Any thread may call them.

namespace sayso::library {

/// Called about once a second during a long wait. What it throws ends that.
using Heartbeat = std::function<void()>;

struct Fetched {
  std::string bytes;
  std::string media_type;
  /// The last part of the path that it came from.
  std::string name;
};

class Fetcher {
 public:
  virtual ~Fetcher() = default;
  /// Throws an Error that says why there is nothing to read.
  [[nodiscard]] virtual Fetched fetch(const std::string& url, const Heartbeat& heartbeat) const = 0;
};

struct Question {
  std::string instructions;
  std::string input;
  /// A JSON Schema, which servers that can do so hold the answer to.
  std::string_view schema;
  std::uint32_t most_tokens = 0;
};

struct Answer {
  std::string text;
  /// Of question and answer. 0 if the server does not say.
  std::uint64_t tokens = 0;
};

class ChatModel {
 public:
  virtual ~ChatModel() = default;
  /// Throws Failure::denied if it is certain that the call has cost nothing.
  [[nodiscard]] virtual Answer ask(const Question& question, const Heartbeat& heartbeat) const = 0;
};

struct Outside {
  const Fetcher& fetcher;
  /// Null if there is none, and facts are then taken by rule.
  const ChatModel* model = nullptr;
};

}  // namespace sayso::library
