// The hubs that this machine has joined, and the line to one.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "memory/caller.h"
#include "sync/pass.h"

namespace sayso::sync {

struct Hub {
  /// "HOST:PORT".
  std::string address;
  Pin pin;
  ActorId actor;
  /// The one that it had when it was joined.
  log::PublicKey key;
  std::optional<Instant> synced;
  /// Why the last sync failed, if it did.
  std::string trouble;
  /// Stands for a difference between the two logs that an exchange did nothing to lessen.
  std::optional<log::Digest> stalemate;

  static void fields(auto& self, auto field) {
    field(1, self.address);
    field(2, self.pin);
    field(3, self.actor);
    field(4, self.key);
    field(5, self.synced);
    field(6, self.trouble);
    field(7, self.stalemate);
  }
};

inline constexpr Shelf<Pin, Hub> kHubs("joined hub ");

/// The name of the local value that says where this machine last listened as a hub.
inline constexpr std::string_view kLocalHubAddress = "hub address";

/// The command line that runs a sync, for the program that has no network itself.
[[nodiscard]] std::vector<std::string> sync_command();
/// Starts it detached, if this machine has joined a hub and the settings allow it.
void start_sync(Engine& engine);

/// Forgets the hub whose address starts so. Throws Failure::not_found unless there is just one.
Hub leave_hub(Engine& engine, const memory::Caller& caller, std::string_view address);

/// Carries messages to one hub, and to nobody who lacks its certificate.
class Line {
 public:
  virtual ~Line() = default;

  /// Throws the hub's objection, or Failure::system if it cannot be reached.
  [[nodiscard]] virtual std::string call(std::string_view route, const Pass& pass,
                                         const std::string& body) = 0;
};

using Dial = std::function<std::unique_ptr<Line>(const Hub&)>;

/// A line, and who speaks on it. It needs no store, and is for one thread at a time.
class Conversation {
 public:
  Conversation(Self self, const Hub& hub, const Dial& dial)
      : self_(self), pin_(hub.pin), line_(dial(hub)) {}

  template <typename Reply>
  Reply ask(std::string_view route, const Record auto& request) {
    const std::string body = log::encode(request);
    ++round_trips_;
    return log::decode<Reply>(line_->call(route, Pass::make(self_, pin_, route, body), body));
  }

  [[nodiscard]] std::uint64_t round_trips() const { return round_trips_; }

 private:
  Self self_;
  Pin pin_;
  std::unique_ptr<Line> line_;
  std::uint64_t round_trips_ = 0;
};

}  // namespace sayso::sync
