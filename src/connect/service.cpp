#include "connect/service.h"

#include <fmt/format.h>

#include <chrono>
#include <thread>

#include "base/error.h"
#include "connect/edited_file.h"
#include "connect/service_manager.h"

namespace sayso::connect {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::seconds kStartingTime{5};
constexpr std::chrono::milliseconds kPause{50};

memory::Home home_of(const Machine& machine) { return {.root = machine.sayso_home}; }

bool is_ours(const Path& file) {
  return read_file(file, kMaxSettingsBytes).value_or("").find(kServiceMark) != std::string::npos;
}

void refuse_users_own(const Path& file) {
  if (!fs::exists(file) || is_ours(file)) return;
  throw Error(Failure::conflict, file.string() + " was not written by sayso",
              "change or delete it yourself");
}

void require_session(const ServiceManager& manager) {
  if (manager.is_reachable()) return;
  throw Error(Failure::system,
              fmt::format("there is no {} user session here, as in a container or after `su`",
                          manager.name()),
              "log in as this user, or run `sayso serve` under a supervisor of your own");
}

void require_installed(const ServiceManager& manager) {
  if (fs::exists(manager.file())) return;
  throw Error(Failure::not_found, "the service is not installed", "run `sayso service install`");
}

/// The service would fail to take the home's lock, over and over.
void refuse_other_server(const Machine& machine, const ServiceManager& manager) {
  const auto server = memory::running_server(home_of(machine));
  if (!server || manager.is_running()) return;
  throw Error(Failure::conflict, server->describe() + ", and it is not the service",
              "stop it first");
}

void start(const Machine& machine, const ServiceManager& manager) {
  manager.restart();
  for (auto left = kStartingTime / kPause; left > 0; --left) {
    const auto server = memory::running_server(home_of(machine));
    if (server && !server->url.empty()) return;
    std::this_thread::sleep_for(kPause);
  }
}

ServiceState state_of(const ServiceManager& manager) {
  if (!fs::exists(manager.file())) return ServiceState::absent;
  if (!manager.is_reachable()) return ServiceState::unknown;
  return manager.is_running() ? ServiceState::running : ServiceState::stopped;
}

}  // namespace

std::string_view name_of(ServiceState state) {
  switch (state) {
    case ServiceState::absent:
      return "not installed";
    case ServiceState::stopped:
      return "stopped";
    case ServiceState::running:
      return "running";
    case ServiceState::unknown:
      break;
  }
  return "unknown";
}

ServiceReport inspect_service(const Machine& machine) {
  const auto manager = service_manager_of(machine);
  return {.state = state_of(*manager),
          .manager = std::string(manager->name()),
          .file = manager->file(),
          .log_command = manager->log_command(),
          .linger_command = std::string(manager->linger_command()),
          .server = memory::running_server(home_of(machine))};
}

std::optional<Path> own_service_file(const Machine& machine) {
  Path file = service_manager_of(machine)->file();
  return is_ours(file) ? std::optional(std::move(file)) : std::nullopt;
}

void install_service(const Machine& machine, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), "serve");
  Variables variables = carried_variables(machine, {});
  // A manager's own PATH would not find the extractors.
  if (const auto path = machine.variable("PATH")) variables["PATH"] = *path;

  const auto manager = service_manager_of(machine);
  const std::string text = manager->render({.program = machine.program,
                                            .arguments = std::move(arguments),
                                            .variables = std::move(variables),
                                            .log = server_log(machine),
                                            .user_home = machine.user_home});
  refuse_users_own(manager->file());
  require_session(*manager);
  refuse_other_server(machine, *manager);

  home_of(machine).prepare();
  make_private_folder(manager->file().parent_path());
  write_file(manager->file(), text);
  manager->enable();
  start(machine, *manager);
}

void restart_service(const Machine& machine) {
  const auto manager = service_manager_of(machine);
  require_installed(*manager);
  require_session(*manager);
  refuse_other_server(machine, *manager);
  start(machine, *manager);
}

void stop_service(const Machine& machine) {
  const auto manager = service_manager_of(machine);
  require_installed(*manager);
  require_session(*manager);
  manager->stop();
}

void remove_service(const Machine& machine) {
  const auto manager = service_manager_of(machine);
  if (!fs::exists(manager->file())) return;
  refuse_users_own(manager->file());
  if (manager->is_reachable()) manager->stop();
  manager->forget();
}

}  // namespace sayso::connect
