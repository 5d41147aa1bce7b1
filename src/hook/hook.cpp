#include "hook/hook.h"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdio>
#include <utility>

#include "hook/listen.h"
#include "hook/speak.h"
#include "hook/watchdog.h"
#include "sync/hubs.h"

namespace sayso::hook {
namespace {

using memory::Home;
using std::chrono::milliseconds;

constexpr std::size_t kPayloadLimit = 2 * 1024 * 1024;

std::string read_payload() {
  if (auto payload = read_up_to(STDIN_FILENO, kPayloadLimit)) return std::move(*payload);
  // The host is still writing, and would see a broken pipe as a failed hook.
  while (!read_up_to(STDIN_FILENO, kPayloadLimit)) {
  }
  throw Error(Failure::invalid, fmt::format("the input was larger than {} bytes", kPayloadLimit),
              "that event went through without recall or capture");
}

hosts::Answer attend(Visit& visit) {
  const hosts::HostEvent& event = visit.event;
  if (event.session == hosts::kProbeSession) {
    std::ignore = visit.scope();
    return {.context = std::string(hosts::kProbeAnswer)};
  }
  if (const auto refusal = visit.consent.refusal()) {
    visit.trace(*refusal);
    visit.home.prepare();
    if (!event.session.empty()) memory::mute_session(visit.home, event.session);
    // The times of `sayso off` are on record already.
    if (event.moment == hosts::Moment::prompt && !visit.consent.is_paused()) {
      memory::MutedPrompts(visit.home).add(event.text, visit.now);
    }
    return {};
  }
  // Capture comes first, so that a directive is not answered with the rule that it replaces.
  hosts::Answer answer;
  visit.attempt([&] { answer.notice = listen(visit); });
  speak(visit, answer);
  // Not every host tells of a session's end, and each turn may be its last.
  if (event.moment == hosts::Moment::start || event.moment == hosts::Moment::stop) {
    visit.attempt([&] { sync::start_sync(visit.engine()); });
  }
  return answer;
}

void respond(const Home& home, std::string_view host) {
  start_watchdog(home, milliseconds{memory::Settings{}.hook_deadline_ms});
  const memory::Settings settings = memory::load_settings(home.config_file());
  start_watchdog(home, milliseconds{settings.hook_deadline_ms});
  const Trace trace(home, settings);

  const std::string payload = read_payload();
  const hosts::Adapter& adapter = hosts::adapter_for(host);
  const hosts::HostEvent event = adapter.parse(payload);
  trace(fmt::format("{} {} in {}, {} bytes", host, event.name, event.folder.string(),
                    payload.size()));

  hosts::Answer answer;
  try {
    Visit visit({home, settings, adapter, event, trace});
    answer = attend(visit);
  } catch (const std::exception& error) {
    // The host may insist on an answer, even an empty one.
    trace(error.what());
    note_fault(home, error);
  }
  const std::string reply = adapter.reply(event, answer);
  lift_deadline();
  std::fwrite(reply.data(), 1, reply.size(), stdout);
  std::fflush(stdout);
  trace(fmt::format("answered with {} bytes of context", answer.context.size()));
}

}  // namespace

void run(std::string_view host) noexcept {
  std::optional<Home> home;
  try {
    home = Home::from_environment();
    respond(*home, host);
  } catch (const std::exception& error) {
    if (home) note_fault(*home, error);
  }
  lift_deadline();
}

}  // namespace sayso::hook
