#pragma once

#include <string>
#include <string_view>

#include "embedding/endpoint_settings.h"
#include "net/curl.h"

namespace sayso::net {

/// A way to post JSON to one route of an OpenAI-compatible server, with its key and time limit.
class EndpointRoute {
 public:
  /// `route` is added to the endpoint's URL, unless that ends in it already.
  EndpointRoute(const embedding::Endpoint& endpoint, std::string_view route);

  /// Tries again, after a pause, while the server is busy or failing. Throws if it cannot be
  /// reached. A server's own words are left out of every message, since they may quote a text or
  /// the key.
  [[nodiscard]] Received post(
      const std::string& body, unsigned attempts, const std::function<void()>& heartbeat = [] {});

  /// For messages.
  [[nodiscard]] const std::string& name() const { return name_; }

 private:
  std::string name_;
  CurlList headers_;
  Curl curl_;
};

}  // namespace sayso::net
