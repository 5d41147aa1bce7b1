#include "sync/hubs.h"

#include "base/platform.h"
#include "base/process.h"

namespace sayso::sync {

std::vector<std::string> sync_command() { return {own_executable(), "sync"}; }

void start_sync(Engine& engine) {
  if (!engine.settings().background || kHubs.all(engine.store()).empty()) return;
  std::vector<std::string> command = sync_command();
  command.emplace_back("--background");
  start_detached(std::move(command));
}

Hub leave_hub(Engine& engine, const memory::Caller& caller, std::string_view address) {
  caller.require_user("leave a hub");
  Writer writer(engine);
  std::map<Pin, Hub> hubs = kHubs.all(engine.store());
  std::erase_if(hubs,
                [&](const auto& entry) { return !entry.second.address.starts_with(address); });
  if (hubs.size() != 1) {
    throw Error(Failure::not_found, hubs.empty() ? "no hub has that address" : "several hubs match",
                "give an address from `sayso sync status`");
  }
  kHubs.remove(writer.transaction(), hubs.begin()->first);
  writer.commit();
  return hubs.begin()->second;
}

}  // namespace sayso::sync
