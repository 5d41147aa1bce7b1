#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include "api/engines.h"
#include "library/outside.h"

namespace sayso::api {

/// The threads that work off the queue and keep house. They give their jobs back when it goes.
class Crew {
 public:
  Crew(Engines& engines, const library::Outside& outside);
  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;
  ~Crew();

  /// For after a write, which spares them the wait for their next look at the queue.
  void wake();

 private:
  /// Returns whether it has found something to do.
  using Step = std::function<bool(memory::Engine&)>;

  void start(Engines& engines, Step step, bool is_wakeful);

  std::atomic<bool> is_stopping_ = false;
  std::mutex mutex_;
  std::condition_variable has_news_;
  std::uint64_t wakings_ = 0;
  std::vector<std::thread> threads_;
};

}  // namespace sayso::api
