#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "base/error.h"
#include "belief/vantage.h"
#include "encoder/encoder.h"
#include "memory/home.h"
#include "memory/settings.h"
#include "store/sqlite_store.h"

namespace sayso::memory {

class WorkingTree;

struct EngineOptions {
  store::Access access = store::Access::read;
  /// How long to wait for another process's lock.
  std::chrono::milliseconds patience = std::chrono::seconds{60};
  /// Then the text of a held claim is left out wherever the claim shows.
  bool serves_agent = false;
  /// Where the caller is, for telling which claims have gone stale there. Empty if nowhere.
  Path folder;
  /// With a moment in it, the engine only reads, and that moment is its `now`.
  belief::Vantage vantage;
  std::function<Instant()> clock = system_now;
};

/// What every operation works with: an open store, the settings, the time and perhaps a model.
/// Opening one takes under a millisecond, so a front end opens one for each request.
class Engine {
 public:
  Engine(Home home, Settings settings, EngineOptions options);

  [[nodiscard]] const Home& home() const { return home_; }
  [[nodiscard]] const Settings& settings() const { return settings_; }
  [[nodiscard]] store::Store& store() { return *store_; }
  [[nodiscard]] const belief::Registry& registry() { return store_->registry(); }
  [[nodiscard]] Instant now() const { return options_.vantage.moment().value_or(options_.clock()); }
  [[nodiscard]] const belief::Vantage& vantage() const { return options_.vantage; }
  [[nodiscard]] const Path& folder() const { return options_.folder; }
  [[nodiscard]] bool serves_agent() const { return options_.serves_agent; }

  /// The files around `folder`, opened on first use.
  [[nodiscard]] WorkingTree& working_tree();

  /// The person whose store this is. Nobody until its first write.
  [[nodiscard]] std::optional<ActorId> actor();

  /// Opened on first use. Null in keyword mode, and then `keyword_reason` says why.
  [[nodiscard]] const encoder::Encoder* encoder();
  [[nodiscard]] const std::string& keyword_reason();

  /// Reads the whole model, and returns whether it is sound. If not, this is now keyword mode.
  bool check_encoder();

  /// Calls `work` with the encoder, and again with null if the model turns out to be damaged.
  template <typename Work>
  auto with_encoder(Work work) {
    try {
      return work(encoder());
    } catch (const Error&) {
      if (!encoder_ || check_encoder()) throw;
      return work(nullptr);
    }
  }

 private:
  void open_encoder();

  Home home_;
  Settings settings_;
  EngineOptions options_;
  std::unique_ptr<store::Store> store_;
  std::optional<ActorId> actor_;
  std::optional<encoder::Encoder> encoder_;
  std::string keyword_reason_;
  std::shared_ptr<WorkingTree> working_tree_;
};

/// The name of the local value that holds the store's actor.
inline constexpr std::string_view kLocalActor = "actor";

}  // namespace sayso::memory
