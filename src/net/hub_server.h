#pragma once

#include <optional>
#include <string>

#include "net/http_server.h"
#include "net/hub_service.h"
#include "net/listener.h"

namespace sayso::net {

/// A server's second port, on which machines sync. It records its address for `sayso invite`.
class HubServer {
 public:
  /// `host` is the name by which others reach this machine.
  HubServer(api::Engines& engines, Listener listener, const std::string& host);

  [[nodiscard]] const std::string& address() const { return address_; }

 private:
  std::string address_;
  std::optional<HubService> service_;
  std::optional<HttpServer> http_;
};

}  // namespace sayso::net
