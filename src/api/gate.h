#pragma once

#include <optional>
#include <string>
#include <vector>

#include "access/keyring.h"
#include "api/engines.h"
#include "api/http.h"

// Who is asking, and from where. It goes by headers alone.

namespace sayso::api {

struct Exposure {
  /// Clients reach the server by HTTPS, whether it or a proxy provides that.
  bool is_secure = false;
  /// The names that it goes by, besides "localhost" and its addresses.
  std::vector<std::string> hosts;
  /// The other sites whose pages may call it.
  std::vector<std::string> origins;
  /// An owner's key that is not stored.
  std::optional<std::string> token;
};

class Gate {
 public:
  explicit Gate(Exposure exposure);

  /// Throws Failure::denied for a Host that may be another site's name for our address, and for
  /// the Origin of a page that is neither ours nor listed.
  void check_site(const Request& request) const;
  /// Whether it comes from the page of a listed site.
  [[nodiscard]] bool is_from_listed_origin(const Request& request) const;
  /// "https://memory.example", as the client knows the server.
  [[nodiscard]] std::string base_url(const Request& request) const;

  /// Nothing without a valid key.
  [[nodiscard]] std::optional<access::Key> identify(Engines& engines, const Request& request,
                                                    bool takes_oauth_tokens) const;
  [[nodiscard]] const access::Keyring& keyring() const { return keyring_; }

 private:
  Exposure exposure_;
  access::Keyring keyring_;
};

/// The name or address in "host:port" or "[address]:port", in lower case. Empty if it is neither.
[[nodiscard]] std::string host_in(std::string_view authority);

}  // namespace sayso::api
