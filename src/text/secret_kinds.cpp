#include "text/secret_kinds.h"

#include "text/ascii.h"
#include "text/sensitive.h"
#include "text/skeleton.h"
#include "text/visible.h"

namespace sayso::text {
namespace {

std::string_view kind_of_shaped(std::string_view text, Span span) {
  if (text.substr(span.begin).starts_with("-----")) return "private key";
  const bool is_in_url =
      ascii::peek(text, span.begin - 1) == ':' && ascii::peek(text, span.end) == '@';
  return is_in_url ? "password in a URL" : "token";
}

}  // namespace

std::set<std::string_view> secret_kinds(std::string_view raw, CleanOptions options) {
  std::set<std::string_view> kinds;
  if (clean(raw, options).removals == 0) return kinds;

  const Skeleton skeleton(visible_text(raw));
  const std::string_view text = skeleton.text();
  for (const Span span : find_shaped_secrets(text)) kinds.insert(kind_of_shaped(text, span));
  if (!find_named_secrets(text).empty()) kinds.insert("named secret");
  if (options.mask_personal_data && !find_personal_data(text).empty())
    kinds.insert("personal data");
  if (kinds.empty()) kinds.insert("private span");
  return kinds;
}

}  // namespace sayso::text
