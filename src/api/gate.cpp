#include "api/gate.h"

#include <arpa/inet.h>
#include <re2/re2.h>

#include <algorithm>

#include "access/tokens.h"
#include "base/error.h"
#include "text/ascii.h"
#include "text/unicode.h"

namespace sayso::api {
namespace {

namespace ascii = text::ascii;

/// A page can be made to believe that a name is its own, but not an address.
bool is_address(const std::string& host) {
  in6_addr unused{};
  return ::inet_pton(AF_INET, host.c_str(), &unused) == 1 ||
         ::inet_pton(AF_INET6, host.c_str(), &unused) == 1;
}

std::string origin_in(std::string_view written) {
  return ascii::lowered(written.substr(0, written.find_last_not_of('/') + 1));
}

}  // namespace

Gate::Gate(Exposure exposure) : exposure_(std::move(exposure)), keyring_(exposure_.token) {
  std::ranges::transform(exposure_.hosts, exposure_.hosts.begin(), host_in);
  std::ranges::transform(exposure_.origins, exposure_.origins.begin(), origin_in);
  exposure_.hosts.emplace_back("localhost");
}

void Gate::check_site(const Request& request) const {
  const std::string host = host_in(request.header("host"));
  if (host.empty() || (!is_address(host) && std::ranges::count(exposure_.hosts, host) == 0)) {
    throw Error(Failure::denied, "the server does not go by the name in Host",
                "start it with --host NAME");
  }
  if (request.headers.contains("origin") && !is_from_listed_origin(request) &&
      origin_in(request.header("origin")) != base_url(request)) {
    throw Error(Failure::denied, "pages of that Origin may not call the server",
                "start it with --origin URL");
  }
}

bool Gate::is_from_listed_origin(const Request& request) const {
  return std::ranges::count(exposure_.origins, origin_in(request.header("origin"))) > 0;
}

std::string Gate::base_url(const Request& request) const {
  return (exposure_.is_secure ? "https://" : "http://") + ascii::lowered(request.header("host"));
}

std::optional<access::Key> Gate::identify(Engines& engines, const Request& request,
                                          bool takes_oauth_tokens) const {
  constexpr std::string_view kScheme = "bearer ";
  const std::string credentials = request.header("authorization");
  if (!ascii::starts_with_any_case(credentials, kScheme)) return std::nullopt;
  const std::string_view secret =
      text::trimmed(std::string_view(credentials).substr(kScheme.size()));

  const Engines::Loan loan(engines, Use::checking);
  store::Store& store = loan.engine().store();
  const Instant now = loan.engine().now();
  const auto behind = takes_oauth_tokens ? access::key_behind(store, secret, now) : std::nullopt;
  return keyring_.find(store, behind.value_or(access::fingerprint_of(secret)), now);
}

std::string host_in(std::string_view authority) {
  static const RE2 kAuthority(R"((?:\[([0-9A-Fa-f:.]+)\]|([\w.-]+))(?::\d{1,5})?)");
  std::string address;
  std::string name;
  if (!RE2::FullMatch(std::string(authority), kAuthority, &address, &name)) return "";
  return ascii::lowered(address + name);
}

}  // namespace sayso::api
