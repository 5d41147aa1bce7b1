// Proof of who sends a message. It names the message's bytes and the one hub that they are for, so
// it opens nothing else, and there is no shared secret to lose.
#pragma once

#include <string_view>

#include "sync/identity.h"

namespace sayso::sync {

struct Pass {
  Peer sender;
  log::Digest body;
  log::Signature signature;

  [[nodiscard]] static Pass make(const Self& self, const Pin& hub, std::string_view route,
                                 std::string_view body);
  /// Throws Failure::denied unless the sender's key signed it for this. It needs no body, so that
  /// none is read for a stranger.
  void check(const Pin& hub, std::string_view route) const;
  /// Throws Failure::denied unless it was made for these bytes.
  void check_body(std::string_view bytes) const;

  static void fields(auto& self, auto field) {
    field(1, self.sender);
    field(2, self.body);
    field(3, self.signature);
  }
};

}  // namespace sayso::sync
