#include "api/views.h"

#include <cmath>

namespace sayso::api {
namespace {

using log::Medium;

std::string_view type_of(Medium medium) {
  switch (medium) {
    case Medium::webpage:
      return "webpage";
    case Medium::pdf:
      return "pdf";
    case Medium::image:
      return "image";
    case Medium::audio:
      return "audio";
    case Medium::video:
      return "video";
    default:
      return "text";
  }
}

Json to_json(const log::Attribute::Value& value) {
  // A whole number comes back as it was sent, with no ".0".
  const auto* number = std::get_if<double>(&value);
  if (number != nullptr && std::trunc(*number) == *number && std::abs(*number) <= 0x1p53) {
    return static_cast<std::int64_t>(*number);
  }
  return std::visit([](const auto& held) { return Json(held); }, value);
}

Json flags_of(const library::Fact& fact) {
  return {{"id", fact.id.hex()},
          {"memory", fact.text},
          {"metadata", api::to_json(fact.metadata)},
          {"isStatic", fact.is_lasting},
          {"isInference", fact.is_inferred},
          {"isLatest", fact.is_latest},
          {"isForgotten", fact.is_forgotten},
          {"version", fact.version()}};
}

}  // namespace

Json to_json(const log::Metadata& metadata) {
  Json object = Json::object();
  for (const auto& [name, value] : metadata) object[name] = to_json(value);
  return object;
}

Json to_json(const library::Receipt& receipt) {
  return {{"id", receipt.id.hex()}, {"status", name_of(receipt.status)}};
}

Json failed_item(const std::string& id, const Error& error) {
  return {
      {"id", id}, {"status", "error"}, {"error", error.cause()}, {"details", error.next_step()}};
}

Json pagination(const library::Paging& paging, std::size_t total) {
  return {{"currentPage", paging.page},
          {"limit", paging.limit},
          {"totalItems", total},
          {"totalPages", (total + paging.limit - 1) / paging.limit}};
}

Json outline_of(const library::Listed& listed) {
  const library::Document& document = listed.document;
  return {{"id", document.id.hex()},
          {"title", or_null(document.title)},
          {"type", type_of(document.details.medium)},
          {"summary", or_null(listed.summary)},
          {"metadata", to_json(document.metadata)}};
}

Json times_of(Instant created, Instant updated) {
  return {{"createdAt", timestamp(created)}, {"updatedAt", timestamp(updated)}};
}

Json times_of(const library::Document& document) {
  return times_of(document.details.created, document.updated);
}

Json progress_of(const library::Listed& listed) {
  Json progress{{"status", name_of(listed.status)},
                {"dreamingStatus", listed.is_dreaming ? "dreaming" : "done"}};
  if (listed.status == library::Status::failed) {
    const std::string& failure = listed.document.details.failure;
    progress["error"] =
        failure.empty() ? "its file did not come with this store; send it again" : failure;
  }
  return progress;
}

Json v5_memory(const library::Fact& fact) {
  return joined(flags_of(fact), {{"system", times_of(fact.created, fact.updated)}});
}

Json legacy_memory(const library::Fact& fact) {
  const bool is_first = fact.ancestors.empty();
  Json notes = to_json(fact.notes);
  const Json reason = notes.value(library::kForgetReason, Json());
  notes.erase(library::kForgetReason);
  Json memory = joined(flags_of(fact), times_of(fact.created, fact.updated));
  memory.update({{"parentMemoryId", is_first ? Json() : Json(fact.ancestors.front().hex())},
                 {"rootMemoryId", (is_first ? fact.id : fact.ancestors.back()).hex()},
                 {"forgetAfter", timestamp(fact.expires)},
                 {"forgetReason", reason},
                 {"temporalContext", notes.empty() ? Json() : notes},
                 {"sourceCount", std::max<std::size_t>(1, fact.sources.size())},
                 {"spaceId", fact.project.hex()},
                 {"documentIds", array_of(fact.sources, &library::DocumentId::hex)}});
  if (fact.is_held) memory["isHeld"] = true;
  return memory;
}

Json joined(Json object, const Json& more) {
  object.update(more);
  return object;
}

}  // namespace sayso::api
