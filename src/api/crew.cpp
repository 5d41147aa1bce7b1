#include "api/crew.h"

#include "api/telemetry.h"
#include "library/pipeline.h"
#include "memory/backlog.h"
#include "store/index.h"
#include "store/queue.h"

namespace sayso::api {
namespace {

using library::Lane;
using Clock = std::chrono::steady_clock;

/// Other processes queue documents too, and leases lapse.
constexpr std::chrono::seconds kPollInterval{1};
constexpr std::chrono::minutes kPackInterval{1};
/// A scrub rewrites the whole store, and writers wait for it.
constexpr std::chrono::hours kScrubInterval{24};
constexpr std::uint64_t kEmbeddedAtOnce = 32;

/// What `sayso upkeep` does where there is no server.
class Housekeeper {
 public:
  bool operator()(memory::Engine& engine) {
    store::Store& store = engine.store();
    if (store.queue().next(store::Stage::embedding, store::Stage::indexing, Instant::max())) {
      return false;
    }
    if (embed_some(engine)) return true;
    if (is_due(scrubbed_, kScrubInterval)) store.scrub();
    if (is_due(packed_, kPackInterval) &&
        (std::exchange(events_, store.count_events()) != events_ ||
         store.index().needs_repacking())) {
      store.index().pack(no_progress);
    }
    return false;
  }

 private:
  static bool embed_some(memory::Engine& engine) {
    return engine.with_embedder([&](const embedding::Embedder* embedder) {
      return embedder != nullptr &&
             memory::embed_backlog(engine, *embedder, kEmbeddedAtOnce, {}, no_progress);
    });
  }

  static bool is_due(std::optional<Clock::time_point>& last, Clock::duration interval) {
    if (last && Clock::now() < *last + interval) return false;
    last = Clock::now();
    return true;
  }

  std::optional<Clock::time_point> scrubbed_;
  std::optional<Clock::time_point> packed_;
  std::uint64_t events_ = 0;
};

}  // namespace

Crew::Crew(Engines& engines, const library::Outside& outside) {
  for (const Lane lane : {Lane::reading, Lane::reading, Lane::indexing, Lane::dreaming}) {
    const auto step = [this, lane, outside](memory::Engine& engine) {
      const bool has_worked = library::work_once(engine, lane, outside, is_stopping_);
      // The job may now wait in the next lane.
      if (has_worked && (lane == Lane::reading || outside.model != nullptr)) wake();
      return has_worked;
    };
    start(engines, step, true);
  }
  start(engines, Housekeeper(), false);
}

Crew::~Crew() {
  is_stopping_ = true;
  wake();
  for (std::thread& thread : threads_) thread.join();
}

void Crew::wake() {
  const std::scoped_lock lock(mutex_);
  ++wakings_;
  has_news_.notify_all();
}

void Crew::start(Engines& engines, Step step, bool is_wakeful) {
  threads_.emplace_back(
      [this, engine = engines.make_own(), step = std::move(step), is_wakeful]() mutable {
        std::string last_trouble;
        for (std::uint64_t seen = 0; !is_stopping_;) {
          try {
            if (step(engine.refreshed())) continue;
          } catch (const std::exception& error) {
            if (std::exchange(last_trouble, error.what()) != error.what()) {
              log_event("trouble", error.what());
            }
          }
          std::unique_lock lock(mutex_);
          has_news_.wait_for(lock, kPollInterval,
                             [&] { return is_stopping_ || (is_wakeful && wakings_ != seen); });
          seen = wakings_;
        }
      });
}

}  // namespace sayso::api
