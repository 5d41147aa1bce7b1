#include "mcp/resources.h"

#include <fmt/format.h>

#include <array>
#include <nlohmann/json.hpp>

#include "mcp/dossier.h"
#include "mcp/graph_show.h"
#include "mcp/protocol.h"
#include "mcp/review_show.h"
#include "mcp/show.h"
#include "memory/push.h"
#include "text/unicode.h"

namespace sayso::mcp {
namespace {

using memory::Engine;
using memory::Scope;
using nlohmann::json;

std::string card(Engine& engine, const Scope& scope, std::string_view /*none*/) {
  const std::string text = memory::card(engine, scope, memory::Audience::session).block.text;
  return text.empty() ? "Nothing is saved for this project yet." : text;
}

std::string disputes(Engine& engine, const Scope& scope, std::string_view /*none*/) {
  return fence(disputes_section(engine, scope));
}

std::string proposals(Engine& engine, const Scope& scope, std::string_view /*none*/) {
  return fence(proposals_section(engine, scope));
}

std::string one_memory(Engine& engine, const Scope& scope, std::string_view id) {
  const memory::Chain chain = memory::why(engine, scope, id);
  if (chain.detail.entry.memory.forgotten) return show(chain.detail);
  return fence(show(chain.detail) + "## Why\n" + show(chain));
}

std::string one_proposal(Engine& engine, const Scope& scope, std::string_view id) {
  const EventId proposal = require_proposal(engine, scope, id).memory.id;
  const auto item = memory::review_item(engine, proposal, memory::Previews::without);
  return fence(item ? show(*item) : show(memory::proposal_of(engine, proposal)));
}

std::string whole_graph(Engine& engine, const Scope& scope, std::string_view /*none*/) {
  return fence(show_graph(engine, graph::load(engine, scope)));
}

std::string map(Engine& engine, const Scope& scope, std::string_view /*none*/) {
  return fence(show_map(engine, graph::load(engine, scope)));
}

std::string glossary(Engine& engine, const Scope& scope, std::string_view /*none*/) {
  return fence(show_glossary(engine, graph::load(engine, scope)));
}

std::string one_entity(Engine& engine, const Scope& scope, std::string_view name) {
  return fence(show_entity(engine, graph::load(engine, scope), name));
}

struct Resource {
  std::string_view name;
  /// What follows the name and a "/" in the address. Empty if nothing does.
  std::string_view parameter;
  std::string_view description;
  std::string (*read)(Engine&, const Scope&, std::string_view argument);

  [[nodiscard]] std::string start() const {
    return fmt::format("sayso://{}{}", name, parameter.empty() ? "" : "/");
  }
  [[nodiscard]] json definition() const {
    return {{"name", name}, {"description", description}, {"mimeType", kResourceType}};
  }
};

constexpr std::array kResources = {
    Resource{"card", "", "What a session is told when it starts.", card},
    Resource{"disputes", "", "The claims that agents disagree on, with both sides.", disputes},
    Resource{"proposals", "", "The proposals that wait for the user.", proposals},
    Resource{"graph", "", "The relations and entities.", whole_graph},
    Resource{"map", "", "The sets of entities that claims name together.", map},
    Resource{"glossary", "", "The types of entities and relations, and what they mean.", glossary},
    Resource{"entity", "name", "An entity, with its relations and claims.", one_entity},
    Resource{"memory", "id", "A memory, with who said it and why it stands as it does.",
             one_memory},
    Resource{"proposal", "id", "A proposal, with its reasons and its claims.", one_proposal},
};

}  // namespace

json resource_definitions() {
  json definitions = json::array();
  for (const Resource& resource : kResources) {
    if (!resource.parameter.empty()) continue;
    definitions.emplace_back(resource.definition())["uri"] = resource.start();
  }
  return definitions;
}

json resource_template_definitions() {
  json definitions = json::array();
  for (const Resource& resource : kResources) {
    if (resource.parameter.empty()) continue;
    definitions.emplace_back(resource.definition())["uriTemplate"] =
        fmt::format("{}{{{}}}", resource.start(), resource.parameter);
  }
  return definitions;
}

std::string read_resource(Engine& engine, const Scope& scope, std::string_view uri) {
  for (const Resource& resource : kResources) {
    if (!uri.starts_with(resource.start())) continue;
    const auto argument = percent_decoded(uri.substr(resource.start().size()));
    if (argument && argument->empty() == resource.parameter.empty()) {
      return resource.read(engine, scope, *argument);
    }
  }
  throw Error(Failure::not_found, fmt::format("there is no resource {}", text::prefix(uri, 80)),
              "see resources/list and resources/templates/list");
}

}  // namespace sayso::mcp
