#pragma once

#include <curl/curl.h>

#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace sayso::net {

using Curl = std::unique_ptr<CURL, decltype(&curl_easy_cleanup)>;

/// For HTTP and HTTPS only. Honours the usual proxy variables, CURL_CA_BUNDLE and SSL_CERT_FILE.
[[nodiscard]] Curl open_curl(const std::string& url);

using CurlList = std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)>;

[[nodiscard]] CurlList list_of(const std::vector<std::string>& lines);

struct Received {
  CURLcode code = CURLE_OK;
  long status = 0;
  std::string body;
  bool is_too_large = false;
};

/// Performs the request, and keeps up to `limit` bytes of the reply. It calls `heartbeat` about
/// once a second, and passes on what that throws.
[[nodiscard]] Received receive(CURL* curl, std::size_t limit,
                               const std::function<void()>& heartbeat);

/// Empty if the URL has none, or is none.
[[nodiscard]] std::string url_part(const std::string& url, CURLUPart part);

/// The URL without any user name, password or query, for messages.
[[nodiscard]] std::string printable(std::string url);

}  // namespace sayso::net
