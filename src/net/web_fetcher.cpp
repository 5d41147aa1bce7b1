#include "net/web_fetcher.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/bytes.h"
#include "base/error.h"
#include "net/curl.h"

namespace sayso::net {
namespace {

constexpr std::size_t kLargestPage = std::size_t{10} << 20;
constexpr int kMostRedirects = 5;
constexpr long kConnectSeconds = 10;
constexpr long kTransferSeconds = 60;
constexpr std::size_t kMostAddressesTried = 4;

struct Hop {
  Received received;
  std::string media_type;
  std::string redirect;
};

std::string text_info(CURL* curl, CURLINFO what) {
  const char* text = nullptr;
  curl_easy_getinfo(curl, what, &text);
  return text == nullptr ? "" : text;
}

Hop request(const std::string& url, const Address& address, const library::Heartbeat& heartbeat) {
  const Curl curl = open_curl(url);
  const CurlList route = list_of({"::" + address.in_url() + ":"});
  curl_easy_setopt(curl.get(), CURLOPT_CONNECT_TO, route.get());
  curl_easy_setopt(curl.get(), CURLOPT_PROXY, "");
  curl_easy_setopt(curl.get(), CURLOPT_ACCEPT_ENCODING, "");
  curl_easy_setopt(curl.get(), CURLOPT_CONNECTTIMEOUT, kConnectSeconds);
  curl_easy_setopt(curl.get(), CURLOPT_TIMEOUT, kTransferSeconds);
  return {receive(curl.get(), kLargestPage, heartbeat),
          text_info(curl.get(), CURLINFO_CONTENT_TYPE),
          text_info(curl.get(), CURLINFO_REDIRECT_URL)};
}

void check(const Received& received, const std::string& url) {
  if (received.is_too_large) {
    throw Error(Failure::invalid, fmt::format("{} is larger than 10 MiB", printable(url)),
                "upload it as a file");
  }
  if (received.code != CURLE_OK || received.status < 200 || received.status >= 300) {
    throw Error(
        Failure::system,
        fmt::format("cannot fetch {}: {}", printable(url),
                    received.code == CURLE_OK ? fmt::format("it answered {}", received.status)
                                              : curl_easy_strerror(received.code)),
        "check the URL, and send it again");
  }
}

}  // namespace

std::vector<Address> WebFetcher::checked_addresses(const std::string& url) const {
  const std::string host = url_part(url, CURLUPART_HOST);
  const std::string scheme = url_part(url, CURLUPART_SCHEME);
  if (host.empty() || (scheme != "http" && scheme != "https")) {
    throw Error(Failure::invalid, "that is no HTTP or HTTPS URL, or redirects to none", "check it");
  }
  const auto literal =
      Address::parse(host.starts_with('[') ? host.substr(1, host.size() - 2) : host);
  std::vector<Address> addresses = literal ? std::vector{*literal} : resolver_(host);
  const auto is_allowed = [&](const Address& address) {
    return address.is_public() || std::ranges::any_of(allowed_, [&](const Range& range) {
             return range.contains(address);
           });
  };
  // One message for both, or it would tell which names a private network has.
  if (addresses.empty() || !std::ranges::all_of(addresses, is_allowed)) {
    throw Error(Failure::denied, fmt::format("{:.200} has a private address, or none", host),
                "check the name, or let sayso reach its range with --allow-private");
  }
  addresses.resize(std::min(addresses.size(), kMostAddressesTried));
  return addresses;
}

library::Fetched WebFetcher::fetch(const std::string& url,
                                   const library::Heartbeat& heartbeat) const {
  std::string next = url;
  for (int redirects = 0; redirects <= kMostRedirects; ++redirects) {
    Hop hop;
    for (const Address& address : checked_addresses(next)) {
      hop = request(next, address, heartbeat);
      if (hop.received.code != CURLE_COULDNT_CONNECT) break;
    }
    if (!hop.redirect.empty()) {
      next = hop.redirect;
      continue;
    }
    check(hop.received, next);
    const std::string path = url_part(next, CURLUPART_PATH);
    return {std::move(hop.received.body), hop.media_type,
            percent_decoded(path.substr(path.rfind('/') + 1)).value_or("")};
  }
  throw Error(Failure::invalid,
              fmt::format("{} redirects more than {} times", printable(url), kMostRedirects),
              "give the URL at which it ends");
}

}  // namespace sayso::net
