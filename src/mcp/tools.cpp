#include "mcp/tools.h"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "memory/acts.h"
#include "memory/checkout.h"
#include "memory/lookup.h"
#include "memory/remember.h"
#include "recall/block.h"
#include "text/unicode.h"

namespace sayso::mcp {
namespace {

using memory::Engine;
using nlohmann::json;
using recall::Entry;

constexpr std::size_t kPreviewBytes = 400;
constexpr std::size_t kDefaultResults = 8;
constexpr std::size_t kMostResults = 30;
/// Claude Code swaps a result of much more than this for a preview.
constexpr std::size_t kDetailBytes = 30'000;

std::string line_of(const Entry& entry) {
  return recall::format_entry(entry, {.text_bytes = kPreviewBytes}).text;
}

std::optional<log::Kind> kind_in(const json& arguments) {
  const std::string kind = arguments.value("kind", "");
  return kind.empty() ? std::nullopt : std::optional(memory::parse_kind(kind));
}

std::string search(Engine& engine, const ToolContext& context, const json& arguments) {
  const auto asked = arguments.value("limit", static_cast<double>(kDefaultResults));
  const auto limit = static_cast<std::size_t>(std::clamp<double>(asked, 1, kMostResults));
  std::string reply;
  for (const memory::Weighed& result :
       memory::search(engine, memory::scope_of(engine, context.place), arguments.value("query", ""),
                      {.kind = kind_in(arguments), .limit = limit})) {
    reply += line_of(result.entry);
  }
  if (!reply.empty()) return reply;
  return engine.encoder() == nullptr ? "No memory has those words. Search is by keyword alone here."
                                     : "No memory is about that.";
}

std::string get(Engine& engine, const ToolContext& context, const json& arguments) {
  const memory::Detail detail =
      memory::get(engine, memory::scope_of(engine, context.place), arguments.value("id", ""));
  const Entry& entry = detail.entry;
  const log::Statement& statement = entry.memory.statement;
  if (entry.memory.forgotten) return "#" + entry.memory.id.short_hex() + " was forgotten.";

  std::string facts =
      fmt::format("A {}, {}.\n", entry.memory.kind_name(), belief::name_of(entry.status));
  for (const std::string& file : statement.files) facts += "File: " + file + "\n";
  for (const std::string& tag : statement.tags) facts += "Tag: " + tag + "\n";
  const std::string& source = entry.memory.lead().origin.source;
  if (!source.empty()) facts += "Source: " + source + "\n";
  // Quoted, so that a line of the body cannot pass for another memory's.
  const std::string_view body = text::prefix(statement.body, kDetailBytes);
  if (!body.empty()) facts += "> ";
  for (const char letter : body) facts += letter == '\n' ? "\n> " : std::string(1, letter);
  if (!body.empty()) facts += body.size() < statement.body.size() ? "…\n" : "\n";

  std::string reply = recall::format_entry(entry, {.text_bytes = kDetailBytes}).text;
  reply += recall::defuse(facts);
  for (const Entry& version : detail.history) {
    if (version.memory.id == entry.memory.id || version.memory.forgotten) continue;
    reply += fmt::format("Version, {}: {}", belief::name_of(version.status), line_of(version));
  }
  return reply;
}

std::string remember(Engine& engine, const ToolContext& context, const json& arguments) {
  memory::Draft draft{.statement = {.text = arguments.value("text", ""),
                                    .kind = kind_in(arguments),
                                    .subject = arguments.value("subject", ""),
                                    .body = arguments.value("body", "")}};
  for (const std::string& file : arguments.value("files", std::vector<std::string>{})) {
    draft.statement.files.push_back(memory::recorded_path(context.place.folder, file));
  }
  const memory::Remembered result =
      memory::remember(engine, context.place, context.caller, std::move(draft));

  const Entry& entry = result.entry;
  std::string reply = fmt::format("{} #{}.\n", result.restated ? "Already known as" : "Saved as",
                                  entry.memory.id.short_hex());
  if (!entry.memory.is_live(engine.now())) {
    reply += fmt::format("It is not in force (status: {}); only the user can change that.\n",
                         belief::name_of(entry.status));
  }
  if (result.overruled_by && result.overruled_by->memory.is_live(engine.now())) {
    reply += "This stands: " + line_of(*result.overruled_by);
  }
  for (const Entry& rival : entry.rivals) reply += "It disputes: " + line_of(rival);
  for (const Entry& old : result.replaced)
    reply += "It replaces #" + old.memory.id.short_hex() + ".\n";
  if (result.removals > 0) reply += "Secrets or private text were taken out first.\n";
  return reply;
}

std::string forget(Engine& engine, const ToolContext& context, const json& arguments) {
  const Entry entry = memory::forget(engine, memory::scope_of(engine, context.place),
                                     context.caller, arguments.value("id", ""));
  return "Forgot #" + entry.memory.id.short_hex() + ".";
}

struct Tool {
  std::string_view name;
  std::string_view description;
  const char* required;
  json properties;
  store::Access access;
  std::string (*run)(Engine&, const ToolContext&, const json&);
};

const std::vector<Tool>& tools() {
  static const std::vector<Tool> kTools = [] {
    const json text = {{"type", "string"}};
    json kinds = json::array();
    for (const log::Kind kind : log::kKinds) {
      if (kind != log::Kind::session) kinds.push_back(log::name_of(kind));
    }
    return std::vector<Tool>{
        {"search",
         "Search this project's memory for decisions, conventions and fixes.",
         "query",
         {{"query", text}, {"kind", text}, {"limit", {{"type", "integer"}}}},
         store::Access::read,
         search},
        {"get",
         "Read one memory in full, with its history.",
         "id",
         {{"id", text}},
         store::Access::read,
         get},
        {"remember",
         "Save one short, lasting statement. It replaces an earlier one with the same subject.",
         "text",
         {{"text", text},
          {"kind", {{"type", "string"}, {"enum", kinds}}},
          {"subject", text},
          {"body", text},
          {"files", {{"type", "array"}, {"items", text}}}},
         store::Access::write,
         remember},
        {"forget",
         "Retire a memory that is wrong.",
         "id",
         {{"id", text}},
         store::Access::write,
         forget},
    };
  }();
  return kTools;
}

bool fits(const json& value, const json& schema) {
  const json& type = schema.at("type");
  if (type == "string") return value.is_string();
  if (type == "integer") return value.is_number();
  return value.is_array() && std::ranges::all_of(value, [&](const json& item) {
           return fits(item, schema.at("items"));
         });
}

/// The arguments without nulls. A misspelt one is refused, since ignoring it would mislead.
json checked(const Tool& tool, const json& arguments) {
  const auto refuse = [&](const std::string& cause) {
    return Error(Failure::usage, cause, fmt::format("call {} as its schema says", tool.name));
  };
  if (!arguments.is_object()) throw refuse("the arguments are not an object");
  json given = json::object();
  for (const auto& [name, value] : arguments.items()) {
    const auto schema = tool.properties.find(name);
    if (schema == tool.properties.end()) {
      throw refuse(fmt::format("there is no argument \"{}\"", text::prefix(name, 40)));
    }
    if (value.is_null()) continue;
    if (!fits(value, *schema)) throw refuse(fmt::format("\"{}\" has the wrong type", name));
    given[name] = value;
  }
  if (!given.contains(tool.required)) throw refuse(fmt::format("\"{}\" is missing", tool.required));
  return given;
}

}  // namespace

json tool_definitions() {
  json definitions = json::array();
  for (const Tool& tool : tools()) {
    json definition = {{"name", tool.name},
                       {"description", tool.description},
                       {"inputSchema",
                        {{"type", "object"},
                         {"properties", tool.properties},
                         {"required", json::array({tool.required})}}}};
    if (tool.access == store::Access::read) definition["annotations"] = {{"readOnlyHint", true}};
    definitions.push_back(std::move(definition));
  }
  return definitions;
}

std::optional<std::string> call_tool(const ToolContext& context, std::string_view name,
                                     const json& arguments) {
  const auto tool = std::ranges::find(tools(), name, &Tool::name);
  if (tool == tools().end()) return std::nullopt;
  const json given = checked(*tool, arguments);
  Engine engine(context.home, memory::load_settings(context.home.config_file()),
                {.access = tool->access, .serves_agent = true});
  return tool->run(engine, context, given);
}

}  // namespace sayso::mcp
