// API v3 and v4: search, profiles and memories.

#include <fmt/core.h>

#include "api/exchange.h"
#include "api/legacy.h"
#include "api/views.h"
#include "library/fact_acts.h"
#include "library/profile.h"
#include "library/search.h"
#include "library/spaces.h"
#include "log/crypto.h"
#include "memory/meaning.h"
#include "recall/query.h"
#include "text/unicode.h"

namespace sayso::api {
namespace {

using belief::Memory;
using library::Catalogue;
using library::Desk;
using library::Fact;

constexpr std::size_t kMostRelatives = 10;
constexpr std::size_t kMostVersionsShown = 20;
constexpr std::size_t kMostInferredShown = 50;

std::string tag_of(const Exchange& exchange) { return tag_in(exchange.body, exchange.key); }

Json legacy_relative(const library::Relative& relative) {
  const Fact& fact = relative.fact;
  return {{"relation", name_of(relative.tie)},
          {"memory", fact.text},
          {"version", fact.version()},
          {"metadata", to_json(fact.metadata)},
          {"updatedAt", timestamp(fact.updated)}};
}

Json legacy_result(Catalogue& catalogue, const library::Match& match, const Json& include,
                   const library::Narrowing& narrowing) {
  const auto& [memory, similarity] = match;
  const auto document = catalogue.source_of(memory);
  Json result{{"id", memory.id.hex()},
              {"similarity", similarity},
              {"metadata", to_json(catalogue.metadata_of(memory))},
              {"filepath", document ? or_null(document->details.path) : Json()},
              {"updatedAt", timestamp(memory.lead().position.clock.wall)}};
  if (memory.form == belief::Form::claim) {
    const Fact fact = library::describe(catalogue, memory);
    result.update(
        {{"memory", fact.text}, {"version", fact.version()}, {"isInference", fact.is_inferred}});
  } else {
    result["chunk"] = memory.statement.text;
  }
  if (document && (include.value("documents", false) || include.value("summaries", false))) {
    result["documents"] = Json::array(
        {joined(outline_of(library::describe(catalogue.desk(), *document)), times_of(*document))});
  }
  if (memory.form == belief::Form::claim && include.value("relatedMemories", false)) {
    const auto family = library::family_of(catalogue, memory.id, kMostRelatives, narrowing);
    result["context"] = {{"parents", array_of(family.parents, legacy_relative)},
                         {"children", array_of(family.children, legacy_relative)},
                         {"related", array_of(family.siblings, legacy_relative)}};
  }
  return result;
}

Json run_search(Exchange& exchange, Catalogue& catalogue, const std::vector<std::string>& tags,
                const library::Search& request, const Json& include) {
  const Json results =
      array_of(library::search(catalogue, library::find_projects(exchange.desk(), tags), request),
               [&](const auto& match) {
                 return legacy_result(catalogue, match, include, request.narrowing);
               });
  return {{"results", results}, {"total", results.size()}, {"timing", exchange.milliseconds()}};
}

Response search(Exchange& exchange) {
  const Json& body = exchange.body;
  const Json include = body.value("include", Json::object());
  library::Search request{.query = body.at("q"),
                          .limit = body.at("limit"),
                          .threshold = body.at("threshold"),
                          .narrowing = narrowing_in(body),
                          .reranks = body.value("rerank", false) || body.value("aggregate", false),
                          .with_forgotten = include.value("forgottenMemories", false)};
  if (body.at("searchMode") == "documents") request.wanted = library::Wanted::chunks;
  if (body.at("searchMode") == "memories" && !include.value("chunks", false)) {
    request.wanted = library::Wanted::facts;
  }
  Catalogue catalogue(exchange.desk());
  return reply(run_search(exchange, catalogue, tags_in(body), request, include));
}

/// Middlewares paste these into a prompt as a list.
Json legacy_lines(const library::Lines& lines) {
  return array_of(lines, [](const library::Line& line) { return text::one_line(line.text); });
}

/// Its query is embedded while the profile is read.
std::optional<library::Search> start_search(Exchange& exchange,
                                            const library::Narrowing& narrowing) {
  // It is the user's whole message, which may be of any length.
  const std::string query = recall::both_ends(exchange.body.value("q", ""));
  if (query.empty()) return std::nullopt;
  const library::Desk& desk = exchange.desk();
  const bool is_withheld =
      memory::is_withheld(desk.engine, library::find_projects(desk, {tag_of(exchange)}));
  return library::Search{.query = query,
                         .threshold = exchange.body.at("threshold"),
                         .narrowing = narrowing,
                         .is_pushed = true,
                         .read_ahead = recall::read_query_ahead(
                             query, is_withheld ? nullptr : desk.engine.embedder())};
}

Response get_profile(Exchange& exchange) {
  const Json& body = exchange.body;
  const library::Narrowing narrowing = narrowing_in(body);
  auto buckets = given<std::vector<std::string>>(body, "buckets");
  const bool has_buckets = buckets || lists(body, "include", "buckets");
  if (!has_buckets) buckets.emplace();

  const std::optional<library::Search> search = start_search(exchange, narrowing);
  Catalogue catalogue(exchange.desk());
  library::Profile profile = library::profile_of(catalogue, tag_of(exchange), narrowing, buckets);
  if (!lists(body, "include", "static")) profile.lasting.clear();
  if (!lists(body, "include", "dynamic")) profile.recent.clear();
  Json result{
      {"profile",
       {{"static", legacy_lines(profile.lasting)}, {"dynamic", legacy_lines(profile.recent)}}}};
  if (has_buckets) result["profile"]["buckets"] = Json::object();
  for (const auto& [name, lines] : profile.buckets)
    result["profile"]["buckets"][name] = legacy_lines(lines);

  if (search) {
    result["searchResults"] =
        run_search(exchange, catalogue, {tag_of(exchange)}, *search, Json::object());
  }
  return reply(result);
}

log::Metadata notes_in(const Json& item) {
  const log::Metadata notes = metadata_in(item, "temporalContext").value_or(log::Metadata{});
  const std::string reason = given(item, "forgetReason").value_or("");
  return reason.empty() ? notes : log::merged(notes, {{library::kForgetReason, reason}});
}

Response create(Exchange& exchange) {
  std::vector<library::Wording> wordings;
  for (const Json& item : exchange.body.at("memories")) {
    wordings.push_back({.text = item.at("content"),
                        .is_lasting = item.value("isStatic", false),
                        .metadata = metadata_in(item, "metadata").value_or(log::Metadata{}),
                        .notes = notes_in(item),
                        .expires = instant_in(item, "forgetAfter")});
  }
  const library::Saved saved = library::save_facts(exchange.desk(), tag_of(exchange), wordings);
  return reply(
      {{"documentId", saved.document.hex()}, {"memories", array_of(saved.facts, legacy_memory)}},
      201);
}

Memory named_claim(Exchange& exchange) {
  if (const auto id = given(exchange.body, "id")) {
    return library::require_claim(exchange.desk(), tag_of(exchange), *id);
  }
  if (const auto text = given(exchange.body, "content")) {
    return library::require_claim_saying(exchange.desk(), tag_of(exchange), *text);
  }
  throw Error(Failure::invalid, "no memory is named", "give its id or its content");
}

Response revise(Exchange& exchange) {
  const Json& body = exchange.body;
  return reply(legacy_memory(library::revise(exchange.desk(), named_claim(exchange),
                                             {.text = body.at("newContent"),
                                              .metadata = metadata_in(body, "metadata"),
                                              .notes = notes_in(body),
                                              .expires = instant_in(body, "forgetAfter"),
                                              .never_expires = given(body, "forgetAfter") == ""})));
}

Response forget(Exchange& exchange) {
  const Memory claim = named_claim(exchange);
  library::forget(exchange.desk(), {claim}, exchange.body.value("reason", ""));
  return reply({{"id", claim.id.hex()}, {"forgotten", true}});
}

std::vector<library::Match> matches_to_forget(Exchange& exchange) {
  const Json& body = exchange.body;
  if (body.contains("query") == body.contains("ids")) {
    throw Error(Failure::invalid, "it is not clear what to forget", "give either a query or ids");
  }
  if (body.contains("query")) {
    return library::find_forgettable(exchange.desk(), tag_of(exchange), body.at("query"),
                                     body.at("threshold"), body.at("maxForget"));
  }
  std::vector<library::Match> matches;
  for (const std::string& id : texts_in(body, "ids")) {
    matches.push_back({library::require_claim(exchange.desk(), tag_of(exchange), id), 1});
  }
  return matches;
}

Response forget_matching(Exchange& exchange) {
  std::vector<Memory> claims;
  Json shown = Json::array();
  for (auto& [claim, similarity] : matches_to_forget(exchange)) {
    shown.push_back(
        {{"id", claim.id.hex()}, {"memory", claim.statement.text}, {"score", similarity}});
    claims.push_back(std::move(claim));
  }
  const bool is_dry = exchange.body.value("dryRun", false);
  if (!is_dry) library::forget(exchange.desk(), claims, exchange.body.value("reason", ""));
  return reply(
      {{"dryRun", is_dry},
       {"count", claims.size()},
       {"forgetBatchId", is_dry ? Json() : Json(log::random<log::Nonce>().hex())},
       {"summary", fmt::format("{}: {}", is_dry ? "Matching" : "Forgotten", claims.size())},
       {is_dry ? "candidates" : "forgotten", shown}});
}

Json legacy_entry(Catalogue& catalogue, const Fact& fact) {
  const Desk& desk = catalogue.desk();
  Json entry = joined(legacy_memory(fact), {{"orgId", organization_id(desk)},
                                            {"history", Json::array()},
                                            {"memoryRelations", Json::object()}});
  for (const EventId& id : fact.ancestors | std::views::take(kMostVersionsShown)) {
    entry["history"].push_back(
        legacy_memory(library::describe(catalogue, desk.store().memory(id).value())));
  }
  for (const auto& [tie, parent] : library::family_of(catalogue, fact.id, kMostRelatives).parents) {
    entry["memoryRelations"][parent.id.hex()] = name_of(tie);
  }
  return entry;
}

Response list(Exchange& exchange) {
  const library::Paging paging = paging_in(exchange.body);
  const auto page = library::list_facts(exchange.desk(), tags_in(exchange.body),
                                        narrowing_in(exchange.body), paging, false);
  Catalogue catalogue(exchange.desk());
  const auto show = [&](const Fact& fact) { return legacy_entry(catalogue, fact); };
  return reply({{"memoryEntries", array_of(page.items, show)},
                {"pagination", pagination(paging, page.total)}});
}

Response list_inferred(Exchange& exchange) {
  const auto facts = library::list_inferred(exchange.desk(), exchange.space(), kMostInferredShown);
  return reply({{"memories", array_of(facts, legacy_memory)}, {"total", facts.size()}});
}

Response review(Exchange& exchange) {
  const Json& action = exchange.body.at("action");
  library::Review verdict = library::Review::undo;
  if (action == "approve") verdict = library::Review::approve;
  if (action == "decline") verdict = library::Review::decline;
  const Desk& desk = exchange.desk();
  return reply(legacy_memory(library::review(
      desk, library::require_claim(desk, exchange.space(), exchange.parameter("id")), verdict)));
}

}  // namespace

Handlers legacy_memory_handlers() {
  return {{"legacySearch", search},         {"legacyGetProfile", get_profile},
          {"legacyCreateMemories", create}, {"legacyReviseMemory", revise},
          {"legacyForgetMemory", forget},   {"legacyForgetMatching", forget_matching},
          {"legacyListMemories", list},     {"legacyListInferred", list_inferred},
          {"legacyReviewInferred", review}};
}

}  // namespace sayso::api
