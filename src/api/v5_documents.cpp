// API v5: documents and listings.

#include "api/exchange.h"
#include "api/filters.h"
#include "api/inputs.h"
#include "api/views.h"
#include "library/spaces.h"

namespace sayso::api {
namespace {

using library::Desk;
using library::Document;

constexpr FieldNames kNames{
    .name = "id", .context = "supportingContext", .group = "group", .date = "date"};

Document document_of(Exchange& exchange) {
  return library::require_document(exchange.desk(), exchange.space(), exchange.parameter("id"));
}

Json v5_document(const library::Listed& listed) {
  return joined(outline_of(listed),
                {{"url", or_null(listed.document.details.url)},
                 {"system", joined(times_of(listed.document), progress_of(listed))}});
}

Json v5_chunk(const library::Excerpt& excerpt) {
  const Document& document = *excerpt.document;
  return {{"id", excerpt.id.hex()},
          {"documentId", document.id.hex()},
          {"position", excerpt.position},
          {"content", excerpt.text},
          {"type", "text"},
          {"metadata", to_json(document.metadata)},
          {"system", {{"createdAt", timestamp(excerpt.created)}}}};
}

std::size_t count_facts(const Desk& desk, const Document& document) {
  return static_cast<std::size_t>(std::ranges::count_if(
      library::claims_of(desk, document),
      [&](const belief::Memory& claim) { return claim.is_live(desk.now()); }));
}

Response add(Exchange& exchange) {
  return reply(to_json(library::add_document(exchange.desk(), {exchange.space()},
                                             filing_in(exchange.body, kNames))));
}

Response add_batch(Exchange& exchange) {
  Json results = Json::array();
  Json failures = Json::array();
  for (Json& item : exchange.body.at("documents")) {
    if (exchange.body.contains("taskType")) item["taskType"] = exchange.body.at("taskType");
    try {
      results.push_back(to_json(
          library::add_document(exchange.desk(), {exchange.space()}, filing_in(item, kNames))));
    } catch (const Error& error) {
      if (!is_about_item(error)) throw;
      failures.push_back(failed_item(item.value("id", ""), error));
    }
  }
  const std::size_t count = results.size();
  results.insert(results.end(), failures.begin(), failures.end());
  return reply({{"results", results}, {"count", count}, {"failed", failures.size()}});
}

Response add_file(Exchange& exchange) {
  library::Filing filing = filing_in(exchange.body, kNames, std::move(exchange.upload));
  return reply(
      to_json(library::add_document(exchange.desk(), {exchange.space()}, std::move(filing))));
}

Response change(Exchange& exchange) {
  library::Filing filing = exchange.upload
                               ? filing_in(exchange.body, kNames, std::move(exchange.upload))
                               : filing_in(exchange.body, kNames);
  return reply(to_json(
      library::change_document(exchange.desk(), {document_of(exchange)}, std::move(filing))));
}

Response replace_file(Exchange& exchange) {
  library::Filing filing = filing_in(exchange.body, kNames, std::move(exchange.upload));
  return reply(to_json(library::change_document(exchange.desk(), {document_of(exchange)},
                                                std::move(filing), library::Omitted::cleared)));
}

Response get(Exchange& exchange) {
  const Desk& desk = exchange.desk();
  const Document document = document_of(exchange);
  Json result = v5_document(library::describe(desk, document));
  result["content"] = or_null(library::content_of(desk, document));
  if (lists(exchange.parameters, "include", "chunks")) {
    result["chunks"] = array_of(library::excerpts_of(desk, document), v5_chunk);
  }
  if (lists(exchange.parameters, "include", "memories")) {
    library::Catalogue catalogue(desk);
    result["memories"] = array_of(library::claims_of(desk, document), [&](const auto& claim) {
      return v5_memory(library::describe(catalogue, claim));
    });
  }
  return reply(result);
}

Response remove(Exchange& exchange) {
  std::vector<library::Shelfmark> found;
  const Json errors = try_each(texts_in(exchange.body, "ids"), [&](const std::string& id) {
    const Document document = library::require_document(exchange.desk(), exchange.space(), id);
    found.push_back({document.project, document.id});
  });
  return reply(
      {{"count", library::delete_documents(exchange.desk(), found).documents}, {"errors", errors}});
}

Response count_memories(Exchange& exchange) {
  Json counts = Json::array();
  try_each(texts_in(exchange.body, "ids"), [&](const std::string& id) {
    const Document document = library::require_document(exchange.desk(), exchange.space(), id);
    counts.push_back({{"id", id}, {"memoryCount", count_facts(exchange.desk(), document)}});
  });
  return reply({{"counts", counts}});
}

Response list(Exchange& exchange) {
  const Desk& desk = exchange.desk();
  const std::string type = exchange.parameter("type");
  const Json include = exchange.body.value("include", Json::object());
  const library::Narrowing narrowing{read_v5_filter(exchange.body.value("filter", Json()))};
  library::Paging paging = paging_in(exchange.parameters);
  paging.cursor = exchange.body.value("cursor", paging.cursor);
  if (paging.sort == library::SortBy::position && type != "chunks") {
    throw Error(Failure::invalid, "only chunks have a position", "sort by createdAt or updatedAt");
  }

  Json result{{"documents", Json::array()}, {"chunks", Json::array()}, {"memories", Json::array()}};
  const auto show = [&](const auto& page, auto convert) {
    result[type] = array_of(page.items, convert);
    result["pagination"] =
        joined(pagination(paging, page.total),
               {{"hasMore", !page.next_cursor.empty()}, {"nextCursor", or_null(page.next_cursor)}});
  };
  const auto show_document = [&](const library::Listed& listed) {
    Json item = v5_document(listed);
    if (include.value("content", false))
      item["content"] = library::content_of(desk, listed.document);
    if (include.value("memoryCount", false)) {
      item["system"]["memoryCount"] = count_facts(desk, listed.document);
    }
    return item;
  };
  if (type == "documents") {
    show(library::list_documents(desk, {exchange.space()}, narrowing, paging), show_document);
  } else if (type == "chunks") {
    show(library::list_chunks(desk, exchange.space(), narrowing, paging), v5_chunk);
  } else {
    show(library::list_facts(desk, {exchange.space()}, narrowing, paging,
                             include.value("forgotten", false)),
         v5_memory);
  }
  return reply(result);
}

}  // namespace

Handlers v5_document_handlers() {
  return {{"addDocument", add},
          {"addDocuments", add_batch},
          {"addFile", add_file},
          {"replaceFile", replace_file},
          {"changeFile", change},
          {"changeDocument", change},
          {"getDocument", get},
          {"deleteDocuments", remove},
          {"countMemories", count_memories},
          {"list", list}};
}

}  // namespace sayso::api
