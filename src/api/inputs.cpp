#include "api/inputs.h"

#include <algorithm>

#include "library/spaces.h"
#include "text/dates.h"

namespace sayso::api {
namespace {

log::Attribute::Value value_of(const Json& value) {
  if (value.is_string()) return value.get<std::string>();
  if (value.is_boolean()) return value.get<bool>();
  if (value.is_number()) return value.get<double>();
  return value.get<std::vector<std::string>>();
}

/// "a[b][]" is the end of the list b in the object a.
void put_field(Json& place, std::string_view brackets, const std::string& value, int depth) {
  constexpr int kMostDepth = 2;
  const std::size_t close = brackets.find(']');
  if (!brackets.starts_with('[') || close == std::string_view::npos || depth == kMostDepth) {
    place = value;
  } else if (close == 1) {
    if (!place.is_array()) place = Json::array();
    place.push_back(value);
  } else {
    if (!place.is_object()) place = Json::object();
    put_field(place[std::string(brackets.substr(1, close - 1))], brackets.substr(close + 1), value,
              depth + 1);
  }
}

}  // namespace

Json object_of(const Pairs& query) {
  Json object = Json::object();
  for (const auto& [name, value] : query) {
    object[name] = object.contains(name) ? object.value(name, "") + "," + value : value;
  }
  return object;
}

Json object_of(const std::vector<FormField>& form) {
  Json object = Json::object();
  for (const FormField& field : form) {
    const std::size_t open = std::min(field.name.find('['), field.name.size());
    put_field(object[field.name.substr(0, open)], std::string_view(field.name).substr(open),
              field.value, 0);
  }
  return object;
}

std::optional<library::Upload> take_upload(std::vector<FormField>& form) {
  const auto field = std::ranges::find(form, "file", &FormField::name);
  if (field == form.end()) return std::nullopt;
  library::Upload upload{std::move(field->value), field->file, field->media_type};
  form.erase(field);
  return upload;
}

std::vector<std::string> texts_in(const Json& object, const char* name) {
  return given<std::vector<std::string>>(object, name).value_or(std::vector<std::string>{});
}

bool lists(const Json& object, const char* name, std::string_view item) {
  return std::ranges::count(texts_in(object, name), item) > 0;
}

std::optional<Instant> instant_in(const Json& object, const char* name) {
  const std::string written = given(object, name).value_or("");
  return written.empty() ? std::nullopt : std::optional(text::parse_instant(written));
}

std::optional<log::Metadata> metadata_in(const Json& object, const char* name) {
  if (!object.contains(name)) return std::nullopt;
  // The members of an object come in order of name.
  log::Metadata metadata;
  for (const auto& [key, value] : object.at(name).items())
    metadata.push_back({key, value_of(value)});
  return metadata;
}

library::Paging paging_in(const Json& object) {
  const std::string sort = object.value("sort", "");
  library::Paging paging{.page = object.at("page"),
                         .limit = object.at("limit"),
                         .ascends = object.value("order", "") == "asc",
                         .cursor = object.value("cursor", "")};
  if (sort == "updatedAt") paging.sort = library::SortBy::updated;
  if (sort == "position") paging.sort = library::SortBy::position;
  return paging;
}

library::Filing filing_in(const Json& body, const FieldNames& names) {
  library::Filing filing{.name = given(body, names.name),
                         .metadata = metadata_in(body, "metadata").value_or(log::Metadata{}),
                         .group = metadata_in(body, names.group),
                         .path = given(body, "filepath"),
                         .date = instant_in(body, names.date),
                         .context = given(body, names.context)};
  if (auto content = given(body, "content")) filing.content = std::move(*content);
  if (const auto task = given(body, "taskType")) filing.yields_facts = *task == "memory";
  return filing;
}

library::Filing filing_in(const Json& body, const FieldNames& names,
                          std::optional<library::Upload> upload) {
  if (!upload) {
    throw Error(Failure::invalid, "there is no file", "send it as multipart/form-data, as `file`");
  }
  library::Filing filing = filing_in(body, names);
  upload->media_type = body.value("mimeType", upload->media_type);
  filing.content = std::move(*upload);
  return filing;
}

bool is_about_item(const Error& error) { return refusal(error).status < 500; }

Json try_each(const std::vector<std::string>& ids,
              const std::function<void(const std::string&)>& act) {
  Json errors = Json::array();
  for (const std::string& id : ids) {
    try {
      act(id);
    } catch (const Error& error) {
      if (!is_about_item(error)) throw;
      errors.push_back({{"id", id}, {"error", error.cause()}});
    }
  }
  return errors;
}

std::string tag_in(const Json& body, const access::Key& key) {
  return body.value("containerTag", library::default_space(key));
}

}  // namespace sayso::api
