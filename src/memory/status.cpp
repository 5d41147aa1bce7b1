#include "memory/status.h"

#include <unistd.h>

#include "encoder/catalog.h"
#include "memory/consent.h"
#include "memory/lookup.h"
#include "memory/meaning.h"
#include "memory/review.h"
#include "memory/spending.h"
#include "recall/embedding.h"
#include "store/remote.h"

namespace sayso::memory {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t kLeastFreeBytes = 1024 * 1024;
constexpr std::chrono::seconds kPatience{2};

Counts count(Engine& engine, const Scope& scope) {
  store::Store& store = engine.store();
  const Instant now = engine.now();
  Counts counts{
      .claims = store.count_memories({scope.visible, now, belief::Form::claim}),
      .passages = store.count_memories({scope.visible, now, belief::Form::passage}),
      .held = list_held(engine, scope, {.limit = 0}).more,
  };
  counts.history =
      store.count_memories({scope.visible}) - counts.claims - counts.passages - counts.held;
  return counts;
}

void inspect_store(Engine& engine, const Place& place, Status& status) {
  const auto snapshot = engine.store().snapshot();
  const Scope scope = scope_of(engine, place);
  status.store = {.project = scope.name,
                  .here = count(engine, scope),
                  .everywhere = count(engine, all_projects(engine)),
                  .projects = engine.registry().projects().size(),
                  .events = engine.store().count_events(),
                  .waiting = review_queue(engine, scope).size(),
                  .policy = engine.store().policy()};
}

void inspect_model(Engine& engine, const Place& place, Status& status) {
  engine.check_embedder();
  engine.check_reranker();
  status.model.keyword_reason = keyword_reason(engine, scope_of(engine, place));
  status.model.no_reranker_reason = engine.no_reranker_reason();
  if (const embedding::Embedder* embedder = engine.embedder()) {
    status.model.kernel = embedder->kernel();
    status.model.backlog = recall::count_backlog(engine.store(), *embedder);
  }
}

std::uint64_t bytes_in(const Path& folder) {
  std::uint64_t total = 0;
  std::error_code unreadable;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(
           folder, fs::directory_options::skip_permission_denied, unreadable)) {
    const std::uint64_t bytes = entry.file_size(unreadable);
    if (!unreadable) total += bytes;
  }
  return total;
}

void inspect_capture(const Home& home, const Settings& settings, const Place& place,
                     Status& status) {
  status.off = Consent(home, settings, place.folder).refusal();
  if (!fs::exists(home.scratch_file())) return;
  Scratch scratch(home, kPatience);
  status.hosts = Activity(scratch).hosts();
}

/// The causes for which a hook could not even have noted a fault.
void inspect_disk(const Home& home, Status& status) {
  std::error_code missing;
  for (const Path& path : {home.root, home.store_file()}) {
    const fs::file_status file = fs::status(path, missing);
    if (!missing && (::access(path.c_str(), W_OK) != 0 ||
                     (file.permissions() & fs::perms::owner_write) == fs::perms::none)) {
      status.problems.push_back(path.string() + " is read-only; check its owner and permissions");
    }
  }
  const fs::space_info space = fs::space(home.root, missing);
  if (!missing && space.available < kLeastFreeBytes) {
    status.problems.push_back("the disk that holds " + home.root.string() +
                              " is full; free some space");
  }
  const std::uint64_t bytes = fs::file_size(home.store_file(), missing);
  status.store_exists = !missing;
  status.store_bytes = missing ? 0 : bytes;
  status.model_bytes = bytes_in(home.models);
  status.disk_bytes =
      bytes_in(home.root) + (lies_in(home.models, home.root) ? 0 : status.model_bytes);
}

}  // namespace

Status status(const Home& home, const Settings& settings, const Place& place) {
  Status status{.store_file = home.store_file(),
                .model = {.name = settings.model,
                          .keyword_reason = "the store cannot be read",
                          .reranker = settings.reranker,
                          .no_reranker_reason = "the store cannot be read"}};
  inspect_disk(home, status);
  if (settings.remote_store) {
    status.store_file = settings.remote_store->name();
    status.store_exists = status.is_remote = true;
    status.store_bytes = 0;
  }
  try {
    status.faults = recent_faults(home, system_now());
    status.server = running_server(home);
    if (settings.model != kNoModel && settings.model != kEndpointModel) {
      status.model.file = encoder::prepared_path(home.models, settings.model);
    }
    Engine engine(home, settings, {.patience = kPatience, .has_time = true});
    inspect_store(engine, place, status);
    inspect_model(engine, place, status);
    if (const auto& inference = settings.inference) {
      status.inference = {inference->server.model, tokens_spent(engine.store(), engine.now()),
                          inference->daily_tokens};
    }
    inspect_capture(home, settings, place, status);
  } catch (const Error& error) {
    status.problems.emplace_back(error.what());
  }
  return status;
}

}  // namespace sayso::memory
