#include "memory/limits.h"

#include <fmt/format.h>

#include <vector>

#include "memory/acts.h"
#include "memory/person.h"
#include "memory/scratch.h"
#include "memory/sources.h"

namespace sayso::memory {
namespace {

constexpr std::size_t kErasedAtOnce = 200;

/// With its event, its terms and its vector.
std::uint64_t bytes_on_disk(const belief::Memory& passage) {
  return 1500 + 4 * passage.statement.text.size();
}

/// Every passage has to be read, so it is done once a day, and only if a limit can have been met.
bool is_due(Engine& engine, Scratch& scratch) {
  const Settings& settings = engine.settings();
  const bool is_large =
      settings.passage_megabytes > 0 &&
      (settings.remote_store || std::filesystem::file_size(engine.home().store_file()) >
                                    settings.passage_megabytes * 1'000'000);
  return (is_large || settings.passage_days > 0) &&
         scratch.set_mark_once(fmt::format("limits {} {} {}", settings.passage_days,
                                           settings.passage_megabytes, format_day(engine.now())),
                               engine.now());
}

std::vector<Act> tombstones_due(Engine& engine) {
  const Instant oldest = oldest_passage_kept(engine.settings(), engine.now());
  const std::uint64_t most_bytes = engine.settings().passage_megabytes * 1'000'000;
  std::uint64_t bytes = 0;
  std::vector<Act> tombstones;
  engine.store().each_memory(
      {.projects = all_projects(engine).visible, .form = belief::Form::passage},
      store::Order::newest, [&](const belief::Memory& passage) {
        // A tombstone travels, and a teammate's limits are their own affair.
        if (passage.pinned || !source::is_said_in_a_session(passage) ||
            !is_mine(engine, passage.lead().actor))
          return true;
        bytes += bytes_on_disk(passage);
        if (passage.at() < oldest || (most_bytes > 0 && bytes > most_bytes)) {
          tombstones.push_back(act_about(passage.id, passage.project, passage.form,
                                         log::EventType::tombstone, log::Channel::automatic));
        }
        return true;
      });
  return tombstones;
}

}  // namespace

Instant oldest_passage_kept(const Settings& settings, Instant now) {
  return settings.passage_days == 0 ? Instant::min()
                                    : now - std::chrono::days(settings.passage_days);
}

void apply_limits(Engine& engine) {
  Scratch scratch(engine.home());
  scratch.expire(engine.settings(), engine.now());
  if (!is_due(engine, scratch)) return;

  for (std::vector<Act> tombstones = tombstones_due(engine); !tombstones.empty();) {
    Writer writer(engine);
    for (; !tombstones.empty() && writer.appended().size() < kErasedAtOnce; tombstones.pop_back()) {
      writer.append(std::move(tombstones.back()));
    }
    writer.commit();
  }
}

}  // namespace sayso::memory
