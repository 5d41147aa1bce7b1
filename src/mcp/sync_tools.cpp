#include "mcp/sync_tools.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "base/process.h"
#include "sync/members.h"
#include "sync/report.h"

namespace sayso::mcp {
namespace {

using memory::Engine;
using nlohmann::json;

std::string synchronise(Engine& engine, const ToolContext& /*context*/, const json& /*arguments*/) {
  if (sync::kHubs.all(engine.store()).empty()) {
    return "This machine has joined no hub. The user can do that with `sayso join`.\n";
  }
  const ProgramReply reply = ask_program(sync::sync_command(), "");
  if (reply.exit_code == 0) return reply.output;
  throw Error(Failure::system, "the sync failed: " + reply.output,
              "go on without it; the user can run `sayso sync status`");
}

std::string sync_status(Engine& engine, const ToolContext& context, const json& /*arguments*/) {
  const auto project = memory::scope_of(engine, context.place).project;
  if (!project || !sync::shared_projects(engine).contains(*project)) {
    return "This project is not shared.\n";
  }
  const auto role = engine.registry().role(*project, engine.actor().value());
  std::string reply = fmt::format(
      "This project is shared. Members: {}. The user's role: {}.\n",
      std::ranges::count_if(std::views::values(engine.registry().members(*project)),
                            [](const belief::Member& each) { return each.role().has_value(); }),
      role ? sync::name_of(*role) : "none");
  for (const sync::Hub& hub : std::views::values(sync::kHubs.all(engine.store()))) {
    reply += summary(hub);
  }
  reply += fmt::format("Purges that some machine has not confirmed: {}.\n",
                       std::ranges::count(sync::unconfirmed_erasures(engine), *project,
                                          &sync::Unconfirmed::project));
  return reply;
}

}  // namespace

Tools sync_tools() {
  return {{"sync", "Exchange memories now with the hubs that the user has joined.", nullptr,
           json::object(), store::Access::write, synchronise},
          {"sync_status",
           "Say whether this project is shared, when it was last synced, and how many purges are "
           "not yet confirmed.",
           nullptr, json::object(), store::Access::read, sync_status}};
}

}  // namespace sayso::mcp
