#include "api/telemetry.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "api/json.h"
#include "memory/spending.h"
#include "store/index.h"
#include "store/queue.h"

namespace sayso::api {
namespace {

void write_line(Json fields) {
  fields["time"] = timestamp(system_now());
  // One call, so that the lines of two threads do not mix.
  std::fputs((reply(fields).body + '\n').c_str(), stderr);
}

std::string heading(std::string_view name, std::string_view type, std::string_view help) {
  return fmt::format("# HELP {0} {2}\n# TYPE {0} {1}\n", name, type, help);
}

std::string gauge(std::string_view name, std::string_view help, std::uint64_t value) {
  return heading(name, "gauge", help) + fmt::format("{} {}\n", name, value);
}

std::string queue_metrics(store::Queue& queue) {
  constexpr auto kStages = std::to_array<std::string_view>(
      {"queued", "extracting", "chunking", "embedding", "indexing", "dreaming"});
  const std::vector<store::Job> jobs = queue.jobs();
  std::string text = heading("sayso_documents_waiting", "gauge", "Documents by their stage.");
  for (std::uint8_t stage = 1; const std::string_view name : kStages) {
    text += fmt::format("sayso_documents_waiting{{stage=\"{}\"}} {}\n", name,
                        std::ranges::count(jobs, store::Stage{stage++}, &store::Job::stage));
  }
  return text;
}

}  // namespace

void log_event(std::string_view event, std::string_view detail) {
  write_line({{"event", event}, {"detail", detail}});
}

void Telemetry::record(const Served& served) {
  const double seconds = served.time.count();
  Json fields{{"event", "request"},    {"method", served.method},
              {"route", served.route}, {"status", served.status},
              {"key", served.key},     {"ms", std::round(seconds * 1e5) / 100}};
  if (!served.cause.empty()) fields["detail"] = served.cause;
  write_line(std::move(fields));

  const std::scoped_lock lock(mutex_);
  Tally& tally = tallies_[fmt::format(R"(method="{}",route="{}")", served.method, served.route)];
  ++tally.statuses[served.status];
  ++tally.count;
  tally.seconds += seconds;
  for (std::size_t at = 0; at < kBounds.size(); ++at) {
    if (seconds <= kBounds.at(at)) ++tally.within.at(at);
  }
}

std::string Telemetry::request_metrics() const {
  constexpr std::string_view kTime = "sayso_request_duration_seconds";
  std::string counts = heading("sayso_requests_total", "counter", "Requests that were answered.");
  std::string times = heading(kTime, "histogram", "From a request's headers to its answer.");
  const std::scoped_lock lock(mutex_);
  for (const auto& [labels, tally] : tallies_) {
    for (const auto& [status, count] : tally.statuses) {
      counts += fmt::format("sayso_requests_total{{{},status=\"{}\"}} {}\n", labels, status, count);
    }
    for (std::size_t at = 0; at < kBounds.size(); ++at) {
      times += fmt::format("{}_bucket{{{},le=\"{}\"}} {}\n", kTime, labels, kBounds.at(at),
                           tally.within.at(at));
    }
    times +=
        fmt::format("{0}_bucket{{{1},le=\"+Inf\"}} {2}\n{0}_sum{{{1}}} {3}\n{0}_count{{{1}}} {2}\n",
                    kTime, labels, tally.count, tally.seconds);
  }
  return counts + times;
}

std::string Telemetry::metrics(memory::Engine& engine) const {
  store::Store& store = engine.store();
  std::string text = request_metrics() + queue_metrics(store.queue()) +
                     gauge("sayso_events", "Events in the log.", store.count_events());
  if (const embedding::Embedder* embedder = engine.embedder()) {
    text += gauge("sayso_memories_without_vectors", "Memories that are found by keyword alone.",
                  store.index().count_backlog(embedder->id()));
  }
  if (const auto& inference = engine.settings().inference) {
    text += gauge("sayso_inference_tokens_today", "Tokens that the chat model has used today.",
                  memory::tokens_spent(store, engine.now())) +
            gauge("sayso_inference_tokens_cap", "Tokens that it may use in a day.",
                  inference->daily_tokens);
  }
  return text;
}

}  // namespace sayso::api
