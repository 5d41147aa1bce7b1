#pragma once

#include <atomic>
#include <cstddef>
#include <optional>
#include <string>

#include "api/server.h"
#include "base/files.h"

// HTTP by libmicrohttpd, which bounds what a stranger's headers may take and lets a request be
// refused before its body is read. Debian 12's cpp-httplib does neither.

struct MHD_Daemon;

namespace sayso::net {

/// In PEM.
struct Tls {
  std::string certificates;
  std::string key;
};

/// Gives each connection a thread. When it goes, it lets the requests that are under way finish.
class HttpServer {
 public:
  HttpServer(api::Service& api, Descriptor listener, std::optional<Tls> tls);
  HttpServer(const HttpServer&) = delete;
  HttpServer& operator=(const HttpServer&) = delete;
  ~HttpServer();

 private:
  class Transfer;

  api::Service& api_;
  Descriptor listener_;
  std::optional<Tls> tls_;
  std::atomic<std::size_t> transfers_ = 0;
  /// Of all bodies that are held at this moment.
  std::atomic<std::size_t> body_bytes_ = 0;
  MHD_Daemon* daemon_ = nullptr;
};

}  // namespace sayso::net
