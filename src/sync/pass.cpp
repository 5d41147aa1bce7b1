#include "sync/pass.h"

namespace sayso::sync {
namespace {

log::Digest digest_of(std::string_view body) {
  return log::hash<log::Digest>({"sayso message", body});
}

/// No event's id can equal it, since the hashes are for different things.
EventId what_is_signed(const Pass& pass, const Pin& hub, std::string_view route) {
  return log::hash<EventId>(
      {"sayso pass", hub.view(), route, pass.sender.actor.view(), pass.body.view()});
}

Error not_as_signed() {
  return {Failure::denied, "the message is not as its sender signed it", "send it again"};
}

}  // namespace

Pass Pass::make(const Self& self, const Pin& hub, std::string_view route, std::string_view body) {
  Pass pass{.sender = self.peer(), .body = digest_of(body)};
  pass.signature = self.key.sign(what_is_signed(pass, hub, route));
  return pass;
}

void Pass::check(const Pin& hub, std::string_view route) const {
  if (!log::is_signed_by(sender.key, what_is_signed(*this, hub, route), signature)) {
    throw not_as_signed();
  }
}

void Pass::check_body(std::string_view bytes) const {
  if (digest_of(bytes) != body) throw not_as_signed();
}

}  // namespace sayso::sync
