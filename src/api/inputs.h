#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "api/json.h"
#include "library/filing.h"
#include "library/listing.h"

// From requests to the library's values, for both dialects. Those that take JSON expect it to have
// passed its schema. Private to this layer.

namespace sayso::api {

/// A name that comes twice gives its values with commas between them.
[[nodiscard]] Json object_of(const Pairs& query);
/// "tags[]" adds to a list, and "metadata[key]" to an object.
[[nodiscard]] Json object_of(const std::vector<FormField>& form);
/// Takes the field "file" out of the form.
[[nodiscard]] std::optional<library::Upload> take_upload(std::vector<FormField>& form);

/// Nothing if it is absent, and an empty value if it is null.
template <typename T = std::string>
[[nodiscard]] std::optional<T> given(const Json& object, const char* name) {
  const auto found = object.find(name);
  if (found == object.end()) return std::nullopt;
  return found->is_null() ? T{} : found->get<T>();
}

[[nodiscard]] std::vector<std::string> texts_in(const Json& object, const char* name);
[[nodiscard]] bool lists(const Json& object, const char* name, std::string_view item);
[[nodiscard]] std::optional<Instant> instant_in(const Json& object, const char* name);
[[nodiscard]] std::optional<log::Metadata> metadata_in(const Json& object, const char* name);
[[nodiscard]] library::Paging paging_in(const Json& object);

/// What a dialect calls the fields of a write.
struct FieldNames {
  const char* name;
  const char* context;
  const char* group;
  const char* date;
};

[[nodiscard]] library::Filing filing_in(const Json& body, const FieldNames& names);
/// With the upload as its content. Throws Failure::invalid if there is none.
[[nodiscard]] library::Filing filing_in(const Json& body, const FieldNames& names,
                                        std::optional<library::Upload> upload);

/// Whether the error is about one item of a batch, so that the rest can go ahead.
[[nodiscard]] bool is_about_item(const Error& error);
/// Acts on each id, and returns a reply's `errors`: the ids that failed, each with its cause.
Json try_each(const std::vector<std::string>& ids,
              const std::function<void(const std::string&)>& act);

/// The `containerTag`, or else the key's default namespace.
[[nodiscard]] std::string tag_in(const Json& body, const access::Key& key);

}  // namespace sayso::api
