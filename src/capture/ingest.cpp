#include "capture/ingest.h"

#include <future>
#include <utility>

#include "capture/harvest.h"

namespace sayso::capture {
namespace {

using transcripts::Position;
using transcripts::Transcript;

// A batch is one transaction. These bound the memory in use, and how long a hook finds the lock
// taken.
constexpr std::uint64_t kStretchBytes = 4 * 1024 * 1024;
constexpr std::uint64_t kBatchBytes = 32 * 1024 * 1024;
constexpr std::size_t kBatchSteps = 1000;

struct Portion {
  const Transcript* transcript = nullptr;
  Position from = 0;
  transcripts::Stretch stretch;
};

/// Goes through the sessions a batch at a time. It does not touch the store, so it can read one
/// batch while the one before is written.
class Batches {
 public:
  Batches(store::Store& store, const std::vector<Transcript>& sessions) : sessions_(sessions) {
    for (const Transcript& each : sessions) {
      positions_.push_back(Bookmark::load(store, each.host, each.session).whole);
    }
  }

  /// Empty at the end. It has at most one portion of a session.
  std::vector<Portion> next() {
    std::vector<Portion> batch;
    std::uint64_t bytes = 0;
    std::size_t steps = 0;
    while (current_ < sessions_.size() && bytes < kBatchBytes && steps < kBatchSteps) {
      const Transcript& transcript = sessions_[current_];
      Position& position = positions_[current_];
      transcripts::Stretch stretch = transcripts::read(transcript, position, kStretchBytes);
      if (stretch.end == position) {
        ++current_;
        continue;
      }
      bytes += stretch.bytes;
      steps += stretch.steps.size();
      if (batch.empty() || batch.back().transcript != &transcript) {
        batch.push_back({.transcript = &transcript, .from = position});
      }
      position = stretch.end;
      extend(batch.back().stretch, std::move(stretch));
    }
    return batch;
  }

 private:
  static void extend(transcripts::Stretch& stretch, transcripts::Stretch more) {
    stretch.is_unknown_format |= more.is_unknown_format;
    stretch.end = more.end;
    stretch.bytes += more.bytes;
    std::ranges::move(more.steps, std::back_inserter(stretch.steps));
  }

  const std::vector<Transcript>& sessions_;
  std::vector<Position> positions_;
  std::size_t current_ = 0;
};

Meanings meanings_in(memory::Engine& engine, const memory::Place& place,
                     const std::vector<Portion>& batch) {
  Meanings meanings(engine);
  if (engine.embedder() == nullptr) return meanings;
  for (const Portion& portion : batch) {
    for (const transcripts::Step& step : portion.stretch.steps) {
      meanings.prepare(step, {place.name, portion.transcript->folder});
    }
  }
  return meanings;
}

/// Outside git, a folder belongs with the one above it unless it is a project of its own.
bool belongs_with(memory::Engine& engine, const memory::Checkout& ours, const Path& folder) {
  const memory::Checkout theirs = memory::find_checkout(folder);
  if (theirs.root == ours.root) return true;
  if (ours.is_git || theirs.is_git || memory::is_common_ground(ours.root) ||
      !memory::lies_in(theirs.root, ours.root)) {
    return false;
  }
  const auto project = memory::scope_of(engine, {.folder = folder}).project;
  return !project || project == memory::scope_of(engine, {.folder = ours.root}).project;
}

}  // namespace

Backlog find_backlog(memory::Engine& engine, const Path& folder) {
  const memory::Checkout checkout = memory::find_checkout(folder);
  const auto is_wanted = [&](const Path& other) {
    return belongs_with(engine, checkout, other) &&
           !memory::Consent(engine.home(), engine.settings(), other).refusal();
  };

  Backlog backlog;
  for (Transcript& transcript : transcripts::find_all(is_wanted)) {
    if (memory::is_muted(engine.home(), transcript.session)) continue;
    const std::uint64_t bytes = transcripts::bytes_left(
        transcript, Bookmark::load(engine.store(), transcript.host, transcript.session).whole);
    if (bytes == 0) continue;
    backlog.bytes += bytes;
    backlog.sessions.push_back(std::move(transcript));
  }
  return backlog;
}

Ingested ingest(memory::Engine& engine, const memory::Place& place, const Backlog& backlog,
                const Progress& progress) {
  Ingested ingested;
  Batches batches(engine.store(), backlog.sessions);
  const Transcript* previous = nullptr;
  const Transcript* reported = nullptr;
  for (std::vector<Portion> batch = batches.next(); !batch.empty();) {
    auto following = std::async(std::launch::async, &Batches::next, &batches);
    Meanings meanings = meanings_in(engine, place, batch);
    memory::Writer writer(engine);
    // First, or a session in a subfolder could found a project of its own.
    if (previous == nullptr)
      std::ignore = enter_project(writer, place, {.channel = log::Channel::automatic});
    for (const auto& [transcript, from, stretch] : batch) {
      const Session session{
          transcript->host, transcript->session, {place.name, transcript->folder}};
      Yield yield;
      Harvest harvest(writer, meanings, session, yield);
      if (harvest.is_allowed()) harvest.take(stretch, from);
      harvest.finish();

      ingested.bytes += stretch.bytes;
      ingested.claims += yield.claims;
      ingested.passages += yield.passages;
      if (std::exchange(previous, transcript) != transcript) ++ingested.sessions;
      if (stretch.is_unknown_format && std::exchange(reported, transcript) != transcript) {
        ingested.unknown_formats.push_back(*transcript);
      }
    }
    writer.commit();
    progress("reading sessions", ingested.bytes, backlog.bytes);
    batch = following.get();
  }
  return ingested;
}

}  // namespace sayso::capture
