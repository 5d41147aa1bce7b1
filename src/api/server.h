#pragma once

#include <chrono>
#include <memory>
#include <optional>

#include "access/rate_limiter.h"
#include "api/crew.h"
#include "api/gate.h"
#include "api/telemetry.h"

// The API, in two steps, so that no byte of a body is read for a stranger.

namespace sayso::api {

class Routes;
struct Route;

/// What the headers have shown.
struct Admission {
  /// If there is one, it is the answer, and the body is not wanted.
  std::optional<Response> response;
  std::size_t body_limit = 0;

  const Route* route = nullptr;
  Pairs parameters;
  access::Key key;
  std::chrono::steady_clock::time_point began = std::chrono::steady_clock::now();
};

/// Any number of threads may use it. Nothing throws but the constructor.
class Server {
 public:
  /// It starts to work off the queue at once.
  Server(const memory::Home& home, const memory::Settings& settings, Exposure exposure,
         const library::Outside& outside);
  ~Server();

  [[nodiscard]] Admission admit(const Request& request);
  [[nodiscard]] Response answer(const Admission& admission, Request& request);
  /// For a body that was past its limit, or was no form though it said so.
  [[nodiscard]] Response refuse_body(const Admission& admission, const Request& request,
                                     std::uint16_t status);

 private:
  /// Nothing if the request may go ahead.
  [[nodiscard]] std::optional<Response> screen(const Request& request, Admission& admission);
  [[nodiscard]] Response dispatch(const Admission& admission, Request& request);
  /// Makes a response of whatever `attempt` throws, and records and completes any that there is.
  template <typename Attempt>
  std::optional<Response> conclude(const Admission& admission, const Request& request,
                                   Attempt attempt);

  Engines engines_;
  Gate gate_;
  access::RateLimiter rate_limiter_;
  Telemetry telemetry_;
  std::unique_ptr<const Routes> routes_;
  Crew crew_;
};

}  // namespace sayso::api
