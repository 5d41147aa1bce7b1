#include "net/hub_server.h"

#include "net/certificate.h"
#include "sync/hubs.h"

namespace sayso::net {

HubServer::HubServer(api::Engines& engines, Listener listener, const std::string& host)
    : address_(host + ":" + std::to_string(listener.port)) {
  const api::Engines::Loan loan(engines, api::Use::writing);
  memory::Engine& engine = loan.engine();
  service_.emplace(engines, hub_pin(engine));
  http_.emplace(*service_, std::move(listener.socket), hub_certificate(engine));
  const auto transaction = engine.store().begin();
  transaction->set_local(sync::kLocalHubAddress, address_);
  transaction->commit();
}

}  // namespace sayso::net
