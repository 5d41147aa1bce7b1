#include "memory/engine.h"

#include <utility>

#include "encoder/catalog.h"
#include "memory/working_tree.h"
#include "store/past.h"

namespace sayso::memory {

Engine::Engine(Home home, Settings settings, EngineOptions options)
    : home_(std::move(home)), settings_(std::move(settings)), options_(std::move(options)) {
  if (options_.access != store::Access::read) home_.prepare();
  store_ = store::open_sqlite_store(home_.store_file(), options_.access, options_.patience);
  options_.vantage.heeds_retractions = options_.serves_agent;
  if (options_.vantage.moment()) store_ = store::look_back(std::move(store_), options_.vantage);
}

WorkingTree& Engine::working_tree() {
  if (!working_tree_) working_tree_ = std::make_shared<WorkingTree>(*this, options_.folder);
  return *working_tree_;
}

std::optional<ActorId> Engine::actor() {
  if (!actor_) actor_ = ActorId::from(store_->local(kLocalActor).value_or(""));
  return actor_;
}

const encoder::Encoder* Engine::encoder() {
  open_encoder();
  return encoder_ ? &*encoder_ : nullptr;
}

const std::string& Engine::keyword_reason() {
  open_encoder();
  return keyword_reason_;
}

void Engine::open_encoder() {
  if (encoder_ || !keyword_reason_.empty()) return;
  if (settings_.model == kNoModel) {
    keyword_reason_ = "the setting `model` is \"none\"";
    return;
  }
  try {
    encoder_.emplace(encoder::prepared_path(home_.models, settings_.model));
  } catch (const Error& error) {
    keyword_reason_ = error.failure() == Failure::not_found
                          ? "the model is not on disk; run `sayso model fetch`"
                          : error.what();
  }
}

bool Engine::check_encoder() {
  if (encoder() == nullptr) return false;
  try {
    encoder::check_prepared(encoder::prepared_path(home_.models, settings_.model));
    return true;
  } catch (const Error& error) {
    encoder_.reset();
    keyword_reason_ = error.what();
    return false;
  }
}

}  // namespace sayso::memory
