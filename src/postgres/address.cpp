#include "postgres/address.h"

#include <libpq-fe.h>

#include <algorithm>
#include <memory>
#include <string_view>
#include <utility>

#include "base/error.h"

namespace sayso::postgres {
namespace {

/// libpq would take the rest of a password with a bare "@" or "/" for a host, and quote that.
bool is_ambiguous(std::string_view url) {
  const std::size_t path = url.find('/', url.find("://") + 3);
  return std::ranges::count(url, '@') > 1 || url.find('@', path) != std::string_view::npos;
}

}  // namespace

Address::Address(std::string url) : url_(std::move(url)) {
  if (!url_.starts_with("postgres://") && !url_.starts_with("postgresql://")) {
    throw Error(Failure::usage, "the store's URL is not one of PostgreSQL",
                "write it as postgres://USER@HOST/DATABASE");
  }
  const std::unique_ptr<PQconninfoOption, decltype(&PQconninfoFree)> options(
      PQconninfoParse(url_.c_str(), nullptr), PQconninfoFree);
  if (!options || is_ambiguous(url_)) {
    throw Error(Failure::usage, "the store's URL cannot be read",
                "check its parameters, and percent-encode the user and the password");
  }
  const auto part = [&](std::string_view keyword, const std::string& lead) {
    for (const PQconninfoOption* option = options.get(); option->keyword != nullptr; ++option) {
      if (option->keyword == keyword && option->val != nullptr) return lead + option->val;
    }
    return std::string();
  };
  name_ = "postgres://" + part("host", "") + part("port", ":") + part("dbname", "/");
}

}  // namespace sayso::postgres
