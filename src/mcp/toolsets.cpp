#include "mcp/toolsets.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "capture/ingest.h"
#include "mcp/graph_tools.h"
#include "mcp/review_tools.h"
#include "mcp/sync_tools.h"
#include "mcp/upkeep_tools.h"
#include "memory/upkeep.h"
#include "recall/block.h"
#include "survey/report.h"
#include "text/unicode.h"

namespace sayso::mcp {
namespace {

using memory::Engine;
using nlohmann::json;

/// Claude Code swaps a result of much more than this for a preview.
constexpr std::size_t kPreviewBytes = 20'000;

std::string read_sessions(Engine& engine, const ToolContext& context, const json& arguments) {
  const capture::Backlog backlog = capture::find_backlog(engine, context.place.folder);
  if (backlog.sessions.empty()) return "No past session has anything new.\n";
  if (arguments.value("dry_run", false)) {
    return fmt::format("Sessions to read: {}.\n", backlog.sessions.size());
  }
  const capture::Ingested read = capture::ingest(engine, context.place, backlog, no_progress);
  std::string reply = fmt::format("Sessions read: {}. Claims: {} new. Passages: {} new.\n",
                                  read.sessions, read.claims, read.passages);
  if (!read.unknown_formats.empty()) {
    reply += fmt::format("In a format that this release does not know: {}.\n",
                         read.unknown_formats.size());
  }
  return reply;
}

std::string ingest(Engine& engine, const ToolContext& context, const json& arguments) {
  std::string reply = read_sessions(engine, context, arguments);
  memory::catch_up(engine);
  return reply;
}

std::string init(Engine& engine, const ToolContext& context, const json& arguments) {
  const survey::Plan plan = survey::make_plan(engine, context.place);
  std::string reply = arguments.value("dry_run", false)
                          ? "Nothing was changed."
                          : summary(survey::carry_out(engine, context.place, context.caller, plan));
  reply += "\n";
  if (arguments.value("sessions", true)) reply += read_sessions(engine, context, arguments);
  memory::catch_up(engine);

  std::string details;
  for (const std::string& notice : plan.notices) details += "Warning: " + notice + "\n";
  details += preview(plan);
  const std::string_view shown = text::prefix(details, kPreviewBytes);
  return reply + recall::defuse(shown) + (shown.size() < details.size() ? "…\n" : "");
}

Tools setup_tools() {
  const json flag = {{"type", "boolean"}};
  return {{"init",
           "Start or refresh this project's memory from its repository, git history and past "
           "sessions. Running it again adds only what changed.",
           nullptr,
           {{"dry_run", flag}, {"sessions", flag}},
           store::Access::write,
           init},
          {"ingest",
           "Take in this project's past agent sessions, from where the last reading stopped.",
           nullptr,
           {{"dry_run", flag}},
           store::Access::write,
           ingest}};
}

struct Toolset {
  std::string_view name;
  Tools (*tools)();
};

constexpr std::array kToolsets = {
    Toolset{"default", default_tools}, Toolset{"setup", setup_tools},
    Toolset{"history", history_tools}, Toolset{"proposals", proposal_tools},
    Toolset{"graph", graph_tools},     Toolset{"upkeep", upkeep_tools},
    Toolset{"sync", sync_tools},
};

}  // namespace

std::string toolset_names() {
  std::string names;
  for (const Toolset& toolset : kToolsets) names += fmt::format("{}, ", toolset.name);
  return names + "all";
}

Tools tools_with(const std::vector<std::string>& toolsets) {
  std::set<std::string, std::less<>> wanted{"default"};
  for (const std::string& written : toolsets) {
    const std::string& name = *wanted.insert(text::comparable(written)).first;
    if (name != "all" && std::ranges::count(kToolsets, name, &Toolset::name) == 0) {
      throw Error(Failure::usage, fmt::format("there is no toolset \"{}\"", text::prefix(name, 40)),
                  "use any of " + toolset_names());
    }
  }
  Tools tools;
  for (const Toolset& toolset : kToolsets) {
    if (wanted.contains("all") || wanted.contains(toolset.name)) {
      std::ranges::move(toolset.tools(), std::back_inserter(tools));
    }
  }
  return tools;
}

}  // namespace sayso::mcp
