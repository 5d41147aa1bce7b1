#include "net/sync_timer.h"

#include "api/telemetry.h"
#include "memory/arrivals.h"
#include "net/hub_line.h"
#include "sync/round.h"
#include "sync/tidying.h"

namespace sayso::net {
namespace {

using Clock = std::chrono::steady_clock;
using std::chrono::seconds;

constexpr seconds kTick{1};
constexpr seconds kTidyInterval{60};

/// Not an Error, so that it is not put down as the hub's fault.
struct Stopped {};

}  // namespace

SyncTimer::SyncTimer(api::Engines& engines, seconds interval)
    : interval_(interval), thread_(&SyncTimer::run, this, engines.make_own()) {}

SyncTimer::~SyncTimer() {
  {
    const std::scoped_lock lock(mutex_);
    is_stopping_ = true;
  }
  has_news_.notify_all();
  thread_.join();
}

bool SyncTimer::stops_within(seconds wait) {
  std::unique_lock lock(mutex_);
  return has_news_.wait_for(lock, wait, [&] { return is_stopping_; });
}

void SyncTimer::call_hubs(memory::Engine& engine) {
  const sync::Dial dial = dial_by_https([this] {
    if (stops_within({})) throw Stopped{};
  });
  for (const sync::Round& round : sync::sync_all(engine, dial, no_progress)) {
    if (round.failure) api::log_event("sync failed", round.failure->what());
  }
}

void SyncTimer::run(api::LastingEngine engine) {
  Clock::time_point next_call;
  Clock::time_point next_tidying;
  const auto is_due = [](Clock::time_point& next, seconds interval) {
    if (Clock::now() < next) return false;
    next = Clock::now() + interval;
    return true;
  };
  std::string last_trouble;
  while (!stops_within(kTick)) {
    try {
      memory::Engine& fresh = engine.refreshed();
      if (interval_ > seconds{} && is_due(next_call, interval_)) call_hubs(fresh);
      if (memory::has_unsettled_arrivals(fresh) || is_due(next_tidying, kTidyInterval)) {
        sync::tidy_up(fresh);
      }
    } catch (const Stopped&) {
      return;
    } catch (const std::exception& error) {
      if (std::exchange(last_trouble, error.what()) != error.what()) {
        api::log_event("trouble", error.what());
      }
    }
  }
}

}  // namespace sayso::net
