// OAuth 2.1 for MCP clients. There are no accounts: the user consents by giving an API key on our
// own page, and the client gets tokens that stand for that key at /mcp alone.

#include <fmt/core.h>
#include <re2/re2.h>

#include "access/tokens.h"
#include "api/exchange.h"
#include "api/inputs.h"
#include "text/clean.h"
#include "text/unicode.h"

namespace sayso::api {
namespace {

constexpr std::size_t kLongestClientId = 2000;
constexpr std::size_t kLongestClientName = 80;

/// Anyone may register anything, so nothing is stored: a client's id spells out what it registered.
struct Client {
  std::string name;
  std::vector<std::string> redirects;
};

struct Redirect {
  std::string host;
  /// Without the port of a loopback address, which a native client picks anew each time.
  std::string comparable;
};

/// Nothing unless it is by HTTPS or to this machine, and is plain enough to go into a header.
std::optional<Redirect> redirect_in(const std::string& uri) {
  static const RE2 kUri(R"((https?)://([^/?#]+)([/?][!-"$-~]*)?)");
  std::string scheme;
  std::string authority;
  std::string rest;
  if (!RE2::FullMatch(uri, kUri, &scheme, &authority, &rest)) return std::nullopt;
  const std::string host = host_in(authority);
  if (host == "localhost" || host == "127.0.0.1" || host == "::1") {
    return Redirect{host, fmt::format("{}://{}{}", scheme, host, rest)};
  }
  return scheme == "https" && !host.empty() ? std::optional(Redirect{host, uri}) : std::nullopt;
}

std::string id_of(const Client& client) {
  return to_base64url(Json::array({client.name, client.redirects}).dump());
}

Client client_with(const std::string& id) try {
  const Json registered = parse_json(from_base64url(id).value_or(""));
  return {registered.at(0), registered.at(1)};
} catch (const std::exception&) {
  throw Error(Failure::invalid, "the client is not registered", "connect it again");
}

Response refuse(std::string_view code, std::string_view description) {
  return reply({{"error", code}, {"error_description", description}}, 400);
}

std::string resource_of(const Exchange& exchange) {
  return exchange.gate.base_url(exchange.request) + "/mcp";
}

bool names_other_resource(const Exchange& exchange, const Json& fields) {
  std::string resource = fields.value("resource", resource_of(exchange));
  if (resource.ends_with('/')) resource.pop_back();
  return resource != resource_of(exchange) && resource + "/mcp" != resource_of(exchange);
}

Response describe_resource(Exchange& exchange) {
  return reply({{"resource", resource_of(exchange)},
                {"resource_name", "sayso"},
                {"authorization_servers", Json::array({exchange.gate.base_url(exchange.request)})},
                {"bearer_methods_supported", Json::array({"header"})}});
}

Response describe_server(Exchange& exchange) {
  const std::string base = exchange.gate.base_url(exchange.request);
  return reply({{"issuer", base},
                {"authorization_endpoint", base + "/oauth/authorize"},
                {"token_endpoint", base + "/oauth/token"},
                {"registration_endpoint", base + "/oauth/register"},
                {"response_types_supported", Json::array({"code"})},
                {"grant_types_supported", Json::array({"authorization_code", "refresh_token"})},
                {"code_challenge_methods_supported", Json::array({"S256"})},
                {"token_endpoint_auth_methods_supported", Json::array({"none"})},
                {"authorization_response_iss_parameter_supported", true}});
}

Response register_client(Exchange& exchange) {
  const std::string name = text::clean(exchange.body.value("client_name", "")).text;
  const Client client{text::one_line(text::prefix(name, kLongestClientName)),
                      texts_in(exchange.body, "redirect_uris")};
  const auto is_allowed = [](const std::string& uri) { return redirect_in(uri).has_value(); };
  if (!std::ranges::all_of(client.redirects, is_allowed) ||
      id_of(client).size() > kLongestClientId) {
    return refuse("invalid_redirect_uri", "give a few short ones, by HTTPS or on localhost");
  }
  return reply({{"client_id", id_of(client)},
                {"client_name", client.name},
                {"redirect_uris", client.redirects},
                {"token_endpoint_auth_method", "none"},
                {"grant_types", Json::array({"authorization_code", "refresh_token"})},
                {"response_types", Json::array({"code"})}},
               201);
}

std::string escaped(std::string_view text) {
  std::string html;
  for (const char c : text) {
    const bool is_markup = std::string_view(R"(<>&"')").find(c) != std::string_view::npos;
    html += is_markup ? fmt::format("&#{};", static_cast<int>(c)) : std::string(1, c);
  }
  return html;
}

/// It has no action, so it is sent to the address that it was shown at, query and all.
Response consent_page(const Client& client, const Redirect& redirect, bool was_refused) {
  constexpr std::string_view kPage = R"html(<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>Connect to sayso</title>
<style>body {{ font: 1rem/1.5 system-ui; max-width: 32rem; margin: 4rem auto; padding: 0 1rem }}
input, button {{ font: inherit; padding: .4rem .8rem }} input {{ width: 90% }}</style>
<h1>Connect to sayso</h1>
<p>A program that calls itself <b><bdi>{}</bdi></b> asks to use your memory. The answer goes to <b>{}</b>.
If you did not start this, close the page.</p>
<p>It may then do through MCP whatever your key may, until you revoke that key. It does not see the key.</p>
<form method="post"><p><label>API key<br><input name="key" type="password" required autofocus></label></p>
{}<p><button>Allow</button></p></form>
<p><code>sayso key create</code> makes a key.</p></html>)html";
  return {static_cast<std::uint16_t>(was_refused ? 403 : 200),
          "text/html; charset=utf-8",
          fmt::format(kPage, escaped(client.name.empty() ? "nothing" : client.name),
                      escaped(redirect.host),
                      was_refused ? R"(<p role="alert">That is not a valid key.</p>)" : ""),
          {{"Content-Security-Policy",
            "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'"}}};
}

/// Every fault is shown here and none is redirected, or the server would send anyone anywhere.
Response authorize(Exchange& exchange) {
  const Client client = client_with(exchange.parameter("client_id"));
  const std::string uri = exchange.parameter("redirect_uri");
  const std::optional<Redirect> redirect = redirect_in(uri);
  const auto is_same = [&](const std::string& registered) {
    return redirect_in(registered).value_or(Redirect{}).comparable == redirect->comparable;
  };
  if (!redirect || std::ranges::none_of(client.redirects, is_same)) {
    return refuse("invalid_request", "the client did not register that redirect_uri");
  }
  if (names_other_resource(exchange, exchange.parameters)) {
    return refuse("invalid_target", "the resource is " + resource_of(exchange));
  }
  if (exchange.request.method == "GET") return consent_page(client, *redirect, false);

  const access::Fingerprint key =
      access::fingerprint_of(text::trimmed(exchange.body.value("key", "")));
  if (!exchange.gate.keyring().find(exchange.desk().store(), key, system_now())) {
    return consent_page(client, *redirect, true);
  }
  const Engines::Loan loan(exchange.engines, Use::writing);
  const std::string code = access::issue_code(
      loan.engine().store(),
      {key, exchange.parameter("client_id"), uri, exchange.parameter("code_challenge")},
      system_now());
  std::string location =
      fmt::format("{}{}code={}&iss={}", uri, uri.find('?') == std::string::npos ? '?' : '&', code,
                  percent_encoded(exchange.gate.base_url(exchange.request)));
  if (const auto state = given(exchange.parameters, "state"))
    location += "&state=" + percent_encoded(*state);
  return {.status = 303, .headers = {{"Location", location}}};
}

Response issue_tokens(Exchange& exchange) {
  const auto field = [&](const char* name) { return exchange.body.value(name, ""); };
  const bool is_first = field("grant_type") == "authorization_code";
  if (!is_first && field("grant_type") != "refresh_token") {
    return refuse("unsupported_grant_type", "use authorization_code or refresh_token");
  }
  if (names_other_resource(exchange, exchange.body)) {
    return refuse("invalid_target", "the resource is " + resource_of(exchange));
  }
  const Engines::Loan loan(exchange.engines, Use::writing);
  store::Store& store = loan.engine().store();
  const access::Keyring& keyring = exchange.gate.keyring();
  const std::optional<access::Tokens> tokens =
      is_first ? access::redeem_code(store, keyring, field("code"),
                                     {.client = field("client_id"),
                                      .redirect = field("redirect_uri"),
                                      .challenge = access::challenge_of(field("code_verifier"))},
                                     system_now())
               : access::redeem_refresh_token(store, keyring, field("refresh_token"),
                                              field("client_id"), system_now());
  if (!tokens) return refuse("invalid_grant", "it is used, expired or another's; connect again");
  return reply({{"access_token", tokens->access},
                {"token_type", "Bearer"},
                {"expires_in", access::kAccessTime.count()},
                {"refresh_token", tokens->refresh}});
}

}  // namespace

Handlers oauth_handlers() {
  return {{"describeResource", describe_resource},
          {"describeMcpResource", describe_resource},
          {"describeAuthorizationServer", describe_server},
          {"registerClient", register_client},
          {"askForConsent", authorize},
          {"giveConsent", authorize},
          {"issueTokens", issue_tokens}};
}

}  // namespace sayso::api
