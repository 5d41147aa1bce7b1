// A hub's certificate. No authority vouches for it: an invitation carries its pin.
#pragma once

#include "net/http_server.h"
#include "sync/identity.h"

namespace sayso::net {

/// Made on first use, and kept in the store, so that all servers on one store are one hub.
[[nodiscard]] Tls hub_certificate(memory::Engine& engine);

[[nodiscard]] sync::Pin hub_pin(memory::Engine& engine);

}  // namespace sayso::net
