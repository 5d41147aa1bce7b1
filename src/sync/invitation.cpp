#include "sync/invitation.h"

#include <algorithm>

#include "sync/members.h"
#include "sync/spelling.h"
#include "text/ascii.h"
#include "text/clean.h"
#include "text/unicode.h"

namespace sayso::sync {
namespace {

constexpr Shelf<log::Digest, Invitation> kInvitations("invitation ");
constexpr std::string_view kCode = "sayso-join-";

log::Digest digest_of(const Secret& secret) {
  return log::hash<log::Digest>({"sayso invitation", secret.view()});
}

}  // namespace

std::string Code::word() const { return spelt(kCode, log::encode(*this)); }

Code Code::parse(std::string_view word) {
  const auto bytes = unspelt(kCode, word);
  if (!bytes) {
    throw Error(Failure::usage, "that is no invitation, or it was not copied whole",
                "copy all that `sayso invite` printed");
  }
  auto code = log::decode<Code>(*bytes);
  check_address(code.address);
  code.project_name = text::one_line(text::clean(code.project_name).text);
  return code;
}

void check_address(std::string_view address) {
  namespace ascii = text::ascii;
  const std::size_t colon = address.rfind(':');
  const bool is_plain = std::ranges::all_of(
      address, [](char c) { return ascii::is_alnum(c) || ascii::is_one_of(c, ".-_:[]"); });
  if (is_plain && colon != std::string_view::npos && colon > 0 && colon + 1 < address.size() &&
      std::ranges::all_of(address.substr(colon + 1), ascii::is_digit)) {
    return;
  }
  throw Error(Failure::usage, "that is no hub's address", "write it as hub.example.com:6768");
}

Code invite(Engine& engine, const Caller& caller, const Invitation& invitation, std::string address,
            const Pin& pin, std::string_view own_name) {
  caller.require_user("invite a machine");
  check_address(address);
  Writer writer(engine);
  Code code{std::move(address), pin, writer.actor(), log::random<Secret>(), invitation.purpose};
  if (invitation.project) {
    list_project(writer, *invitation.project, std::nullopt);
    open_team(writer, *invitation.project, own_name);
    code.project_name = engine.registry().name(*invitation.project);
  }
  for (const auto& [digest, earlier] : kInvitations.all(engine.store())) {
    if (earlier.expires <= engine.now()) kInvitations.remove(writer.transaction(), digest);
  }
  kInvitations.put(writer.transaction(), digest_of(code.secret), invitation);
  writer.commit();
  return code;
}

Invitation redeem(Writer& writer, const Secret& secret) {
  auto invitation = kInvitations.find(writer.engine().store(), digest_of(secret));
  if (!invitation || invitation->expires <= writer.engine().now()) {
    throw Error(Failure::denied, "the code has been used, has expired or is not this hub's",
                "ask for a new one");
  }
  kInvitations.remove(writer.transaction(), digest_of(secret));
  return std::move(*invitation);
}

}  // namespace sayso::sync
