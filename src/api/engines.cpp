#include "api/engines.h"

#include <algorithm>
#include <thread>

#include "memory/writer.h"

namespace sayso::api {

memory::Engine& LastingEngine::refreshed() {
  // A restore or a repair puts another file in the store's place, and an endpoint that has failed
  // once is never asked again by the same engine.
  const bool uses_endpoint = lender_.settings().model == memory::kEndpointModel;
  if (!engine_ || engine_->store().incarnation() != incarnation_ ||
      (uses_endpoint && !engine_->check_embedder())) {
    engine_ = std::make_unique<memory::Engine>(
        lender_.home(), lender_.settings(),
        memory::EngineOptions{.access = access_, .serves_agent = true, .has_time = true});
    engine_->share_models_of(lender_);
    incarnation_ = engine_->store().incarnation();
  }
  engine_->store().refresh();
  return *engine_;
}

Engines::Engines(const memory::Home& home, const memory::Settings& settings)
    : lender_(home, settings, {.access = store::Access::write, .has_time = true}) {
  memory::Writer(lender_).commit();
  // From here on it is only read, by any thread.
  if (settings.model != memory::kEndpointModel) lender_.check_embedder();
  std::ignore = lender_.reranker();

  const auto fill = [&](Use use, unsigned count, store::Access access) {
    std::generate_n(std::back_inserter(pools_.at(static_cast<std::size_t>(use)).idle), count,
                    [&] { return std::make_unique<LastingEngine>(lender_, access); });
  };
  fill(Use::checking, 2, store::Access::read);
  fill(Use::reading, std::clamp(2 * std::thread::hardware_concurrency(), 4U, 16U),
       store::Access::read);
  fill(Use::writing, 2, store::Access::write);
}

std::shared_ptr<LastingEngine> Engines::lend(Use use) {
  Pool& pool = pools_.at(static_cast<std::size_t>(use));
  std::unique_lock lock(pool.mutex);
  pool.has_idle.wait(lock, [&] { return !pool.idle.empty(); });
  LastingEngine* engine = pool.idle.back().release();
  pool.idle.pop_back();
  lock.unlock();
  return {engine, [&pool](LastingEngine* returned) {
            const std::scoped_lock relock(pool.mutex);
            pool.idle.emplace_back(returned);
            pool.has_idle.notify_one();
          }};
}

Engines::Loan::Loan(Engines& engines, Use use)
    : lent_(engines.lend(use)),
      engine_(lent_->refreshed()),
      snapshot_(use == Use::writing ? nullptr : engine_.store().snapshot()) {}

}  // namespace sayso::api
