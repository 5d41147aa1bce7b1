#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "api/engines.h"

namespace sayso::net {

/// A server's thread that syncs with the hubs that its store has joined, and settles what others
/// have pushed. When it goes, it breaks off any round.
class SyncTimer {
 public:
  /// With an interval of 0 it calls no hub.
  SyncTimer(api::Engines& engines, std::chrono::seconds interval);
  SyncTimer(const SyncTimer&) = delete;
  SyncTimer& operator=(const SyncTimer&) = delete;
  ~SyncTimer();

 private:
  void run(api::LastingEngine engine);
  void call_hubs(memory::Engine& engine);
  /// Waits, unless it is to stop, and says whether it is.
  bool stops_within(std::chrono::seconds wait);

  std::chrono::seconds interval_;
  std::mutex mutex_;
  std::condition_variable has_news_;
  bool is_stopping_ = false;
  std::thread thread_;
};

}  // namespace sayso::net
