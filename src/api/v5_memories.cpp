// API v5: search, profiles and memories.

#include "api/exchange.h"
#include "api/filters.h"
#include "api/inputs.h"
#include "api/views.h"
#include "library/fact_acts.h"
#include "library/profile.h"
#include "library/search.h"
#include "library/spaces.h"

namespace sayso::api {
namespace {

using belief::Memory;
using library::Catalogue;

/// Forgetting by query takes only what would answer it.
constexpr double kForgettingThreshold = 0.6;
constexpr std::size_t kMostForgotten = 100;
constexpr std::size_t kRelativesInSearch = 10;

Json v5_relative(const library::Relative& relative) {
  const library::Fact& fact = relative.fact;
  return {{"id", fact.id.hex()},
          {"relation", name_of(relative.tie)},
          {"version", fact.version()},
          {"memory", fact.text},
          {"metadata", to_json(fact.metadata)},
          {"system", {{"updatedAt", timestamp(fact.updated)}}}};
}

Json v5_family(const library::Family& family) {
  return {{"parents", array_of(family.parents, v5_relative)},
          {"children", array_of(family.children, v5_relative)},
          {"siblings", array_of(family.siblings, v5_relative)}};
}

void include_document(Json& result, Catalogue& catalogue, const Memory& memory) {
  const auto document = catalogue.source_of(memory);
  if (!document) return;
  result["included"]["document"] =
      joined(outline_of(library::describe(catalogue.desk(), *document)),
             {{"system", times_of(*document)}});
}

Json v5_result(Catalogue& catalogue, const Memory& memory) {
  if (memory.form == belief::Form::claim) return v5_memory(library::describe(catalogue, memory));
  const Instant recorded = memory.lead().position.clock.wall;
  return {{"id", memory.id.hex()},
          {"chunk", memory.statement.text},
          {"metadata", to_json(catalogue.metadata_of(memory))},
          {"isLatest", true},
          {"isInference", false},
          {"system", times_of(recorded, recorded)}};
}

Response search(Exchange& exchange) {
  const Json& body = exchange.body;
  const Json include = body.value("include", Json::object());
  library::Search request{.query = body.at("query"),
                          .limit = body.at("limit"),
                          .threshold = body.at("threshold"),
                          .narrowing = {read_v5_filter(body.value("filter", Json()))},
                          .reranks = body.at("rerank") != "none",
                          .with_forgotten = include.value("forgotten", false)};
  if (body.at("searchMode") == "memories") request.wanted = library::Wanted::facts;
  if (body.at("searchMode") == "chunks") request.wanted = library::Wanted::chunks;

  Catalogue catalogue(exchange.desk());
  Json results = Json::array();
  for (const auto& [memory, similarity] : library::search(
           catalogue, library::find_projects(exchange.desk(), {exchange.space()}), request)) {
    Json& result = results.emplace_back(v5_result(catalogue, memory));
    result["similarity"] = similarity;
    if (include.value("documents", false)) include_document(result, catalogue, memory);
    if (include.value("related", false) && memory.form == belief::Form::claim) {
      result["included"]["related"] = v5_family(
          library::family_of(catalogue, memory.id, kRelativesInSearch, request.narrowing));
    }
  }
  return reply({{"results", std::move(results)}, {"searchTime", exchange.milliseconds()}});
}

Json v5_lines(const library::Lines& lines) {
  return array_of(lines, [](const library::Line& line) {
    return Json{{"id", line.id.hex()}, {"memory", line.text}};
  });
}

Response get_profile(Exchange& exchange) {
  Catalogue catalogue(exchange.desk());
  const library::Profile profile = library::profile_of(
      catalogue, exchange.space(), {read_v5_filter(exchange.body.value("filter", Json()))},
      given<std::vector<std::string>>(exchange.body, "buckets"));
  if (exchange.request.header("accept").find("text/markdown") != std::string::npos) {
    return {200, "text/markdown; charset=utf-8", library::as_markdown(profile)};
  }
  Json buckets = Json::object();
  for (const auto& [name, lines] : profile.buckets) buckets[name] = v5_lines(lines);
  return reply({{"profile",
                 {{"static", v5_lines(profile.lasting)},
                  {"dynamic", v5_lines(profile.recent)},
                  {"buckets", std::move(buckets)}}}});
}

Response get(Exchange& exchange) {
  const Memory claim =
      library::require_claim(exchange.desk(), exchange.space(), exchange.parameter("id"));
  Catalogue catalogue(exchange.desk());
  Json result = v5_memory(library::describe(catalogue, claim));
  if (lists(exchange.parameters, "include", "documents"))
    include_document(result, catalogue, claim);
  if (lists(exchange.parameters, "include", "related")) {
    result["included"]["related"] =
        v5_family(library::family_of(catalogue, claim.id, exchange.parameters.at("relatedLimit")));
  }
  return reply(result);
}

Response report_forgetting(const std::vector<Memory>& claims, const Json& errors) {
  const auto match = [](const Memory& claim) {
    return Json{{"id", claim.id.hex()}, {"memory", claim.statement.text}};
  };
  return reply(
      {{"count", claims.size()}, {"errors", errors}, {"matches", array_of(claims, match)}});
}

Response forget(Exchange& exchange) {
  std::vector<Memory> claims;
  const Json errors = try_each(texts_in(exchange.body, "ids"), [&](const std::string& id) {
    Memory claim = library::require_claim(exchange.desk(), exchange.space(), id);
    library::require_forgettable(exchange.desk(), claim);
    if (std::ranges::count(claims, claim.id, &Memory::id) == 0) claims.push_back(std::move(claim));
  });
  library::forget(exchange.desk(), claims, "");
  return report_forgetting(claims, errors);
}

Response forget_by_query(Exchange& exchange) {
  std::vector<Memory> claims;
  for (library::Match& match :
       library::find_forgettable(exchange.desk(), exchange.space(), exchange.body.at("query"),
                                 kForgettingThreshold, kMostForgotten)) {
    claims.push_back(std::move(match.memory));
  }
  if (exchange.body.at("dryRun") == false) library::forget(exchange.desk(), claims, "");
  return report_forgetting(claims, Json::array());
}

}  // namespace

Handlers v5_memory_handlers() {
  return {{"search", search},
          {"getProfile", get_profile},
          {"getMemory", get},
          {"forgetMemories", forget},
          {"forgetByQuery", forget_by_query}};
}

}  // namespace sayso::api
