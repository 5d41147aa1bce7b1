#include "store/transfer.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.h"
#include "store/index.h"
#include "store/queue.h"
#include "store/scrub.h"

namespace sayso::store {
namespace {

/// Those that tell of one database's own files stay with it.
std::map<std::string, std::string> portable_locals(Store& store) {
  auto values = store.locals("");
  std::erase_if(values, [](const auto& value) {
    return value.first == kScrubTicket || value.first.starts_with("pack ");
  });
  return values;
}

log::Digest chained(const log::Digest& before, const EventId& id, const log::Envelope& envelope) {
  return log::hash<log::Digest>({"sayso transfer", before.view(), id.view(), envelope.header,
                                 envelope.signature.view(), envelope.content.value_or("")});
}

/// Of all but its number, which each store gives anew.
log::Digest chained(const log::Digest& before, const Job& job, std::string_view upload) {
  const std::string state =
      fmt::format("{} {} {} {} {}", static_cast<int>(job.stage), unix_ms(job.read_through.wall),
                  job.read_through.counter, job.attempts, unix_ms(job.taken_until));
  return log::hash<log::Digest>(
      {"sayso transfer", before.view(), job.project.view(), job.document.view(), state, upload});
}

class Transfer {
 public:
  Transfer(TableStore& from, TableStore& to, const Progress& progress)
      : from_(from), to_(to), progress_(progress) {}

  Transferred run(std::string_view model) {
    if (to_.count_events() > 0) {
      throw Error(Failure::conflict, "the store at the other end is not empty",
                  "give one that is, and nothing is overwritten");
    }
    // First, since the fold goes by the policy that is among them.
    copy_local_state();
    copy_log();
    copy_jobs();
    copy_vectors(model);
    verify();
    transaction_->commit();
    return done_;
  }

 private:
  void copy_local_state() {
    for (const auto& [name, value] : portable_locals(from_)) {
      transaction_->set_local(name, value);
      ++done_.local_values;
    }
    for (const Fingerprint& each : from_.local_state().fingerprints())
      to_.local_state().add_fingerprint(each);
  }

  void copy_log() {
    const std::uint64_t total = from_.count_events();
    from_.each_envelope([&](const EventId& id, log::Envelope envelope) {
      sent_ = chained(sent_, id, envelope);
      transaction_->append(log::verify(std::move(envelope)));
      progress_("copying events", ++done_.events, total);
    });
    transaction_->fold();
  }

  void copy_jobs() {
    for (const Job& job : from_.queue().jobs()) {
      const std::string upload = from_.queue().upload(job);
      sent_ = chained(sent_, job, upload);
      to_.queue().put(job, upload);
      ++done_.jobs;
    }
  }

  void copy_vectors(std::string_view model) {
    if (model.empty()) return;
    const std::vector<EventId> ids = from_.events().ids();
    for (std::uint64_t seen = 0; const EventId& id : ids) {
      progress_("copying vectors", ++seen, ids.size());
      // Even if it has none, so that a database does not take our silence for a hang.
      const Key key = to_.index().key_of(id).value();
      const Windows windows = from_.index().vectors(from_.index().key_of(id).value(), model);
      if (windows.empty()) continue;
      to_.index().put_vectors(key, model, windows);
      ++done_.vectors;
    }
  }

  void verify() {
    log::Digest received;
    to_.each_envelope([&](const EventId& id, const log::Envelope& envelope) {
      received = chained(received, id, envelope);
    });
    for (const Job& job : to_.queue().jobs())
      received = chained(received, job, to_.queue().upload(job));

    std::vector<std::string> problems = to_.check(progress_);
    if (received != sent_) problems.emplace_back("the events or the jobs differ");
    if (!std::ranges::includes(to_.locals(""), portable_locals(from_)) ||
        to_.local_state().fingerprints() != from_.local_state().fingerprints()) {
      problems.emplace_back("the local state differs");
    }
    if (problems.empty()) return;
    throw Error(Failure::damaged, "the copy was abandoned, since " + problems.front(),
                "run `sayso verify` on the original");
  }

  TableStore& from_;
  TableStore& to_;
  const Progress& progress_;
  std::unique_ptr<Snapshot> snapshot_ = from_.snapshot();
  std::unique_ptr<Transaction> transaction_ = to_.begin();
  log::Digest sent_;
  Transferred done_;
};

}  // namespace

Transferred transfer(TableStore& from, TableStore& to, std::string_view model,
                     const Progress& progress) {
  return Transfer(from, to, progress).run(model);
}

}  // namespace sayso::store
