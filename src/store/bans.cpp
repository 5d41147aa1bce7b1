#include "store/bans.h"

#include "store/scrub.h"
#include "text/unicode.h"

namespace sayso::store {
namespace {

constexpr std::string_view kFingerprintKey = "fingerprint_key";

/// Keyed, so that no copy of the log lets anyone test a guess at the erased words.
Fingerprint fingerprint(std::string_view key, const ProjectId& project, std::string_view text) {
  return log::hash<Fingerprint>({"sayso erased", key, project.view(), text::comparable(text)});
}

}  // namespace

void ban(LocalState& local, const log::Event& event) {
  if (!event.content) return;
  std::optional<std::string> key = local.get(kFingerprintKey);
  if (!key) {
    key = log::random<log::Seed>().view();
    local.set(kFingerprintKey, *key);
  }
  local.add_fingerprint(fingerprint(*key, event.project(), event.content->statement.text));
  local.set(kScrubTicket, log::random<log::Nonce>().view());
}

bool is_banned(LocalState& local, const ProjectId& project, std::string_view text) {
  const auto key = local.get(kFingerprintKey);
  return key && local.has_fingerprint(fingerprint(*key, project, text));
}

}  // namespace sayso::store
