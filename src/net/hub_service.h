#pragma once

#include "api/server.h"
#include "sync/wire.h"

namespace sayso::net {

/// Sync's messages as HTTP. It has a port of its own, where no API key opens anything.
class HubService final : public api::Service {
 public:
  HubService(api::Engines& engines, const sync::Pin& pin) : engines_(engines), pin_(pin) {}

  [[nodiscard]] api::Admission admit(const api::Request& request) override;
  [[nodiscard]] api::Response answer(const api::Admission& admission,
                                     api::Request& request) override;
  [[nodiscard]] api::Response refuse_body(const api::Admission& admission,
                                          const api::Request& request,
                                          std::uint16_t status) override;

 private:
  api::Engines& engines_;
  sync::Pin pin_;
};

}  // namespace sayso::net
