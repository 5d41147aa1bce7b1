#include "mcp/review_show.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <span>

#include "mcp/show.h"
#include "recall/block.h"
#include "text/unicode.h"

namespace sayso::mcp {
namespace {

constexpr std::size_t kMostLines = 20;
constexpr std::size_t kRationaleBytes = 1000;

template <typename T>
std::span<const T> first_few(const std::vector<T>& items) {
  return std::span(items).first(std::min(kMostLines, items.size()));
}

std::string rationale_of(const recall::Entry& entry) {
  const log::Statement& statement = entry.memory.statement;
  return statement.motion ? quote(text::prefix(statement.body, kRationaleBytes)) : "";
}

std::string show(const memory::Relative& relative) {
  std::string text =
      fmt::format("{}{}", relative.depth > 1 ? "which " : "", memory::name_of(relative.role));
  if (!relative.entry) return text + fmt::format(" #{}, which is gone.\n", relative.id.short_hex());
  if (!relative.rule.empty()) text += fmt::format(" ({})", relative.rule);
  const recall::Entry& entry = *relative.entry;
  if (entry.memory.forgotten)
    return text + fmt::format(" #{}, which was forgotten.\n", relative.id.short_hex());
  return text + fmt::format(", {}: {}", belief::name_of(entry.status), mcp::show(entry));
}

}  // namespace

std::string show(const memory::Chain& chain) {
  const recall::Entry& entry = chain.detail.entry;
  if (entry.memory.forgotten) return show(chain.detail);
  std::string text =
      show(entry) + fmt::format("It is {}: {}.\n", belief::name_of(entry.status), chain.standing);
  for (const auto& [attestation, author, principal] : first_few(chain.detail.attestations)) {
    const log::Origin& origin = attestation.origin;
    text += recall::defuse(
        fmt::format("Said on {} by {}, for {}{}{}.\n", format_day(attestation.position.at), author,
                    principal, origin.source.empty() ? "" : ", from " + origin.source,
                    origin.commit.empty() ? "" : ", about commit " + origin.commit));
  }
  for (const memory::Relative& relative : first_few(chain.relatives)) text += show(relative);
  for (const memory::Deed& deed : first_few(chain.deeds)) {
    text += recall::defuse(
        fmt::format("It was {} on {} by {}.\n", deed.what, format_day(deed.at), deed.author));
  }
  const bool is_cut = std::max({chain.detail.attestations.size(), chain.relatives.size(),
                                chain.deeds.size()}) > kMostLines;
  return text + (is_cut ? "`sayso why` shows more.\n" : "");
}

std::string show(const memory::ReviewItem& item) {
  std::string text = fmt::format("{}: {}", memory::name_of(item.matter), show(item.entry)) +
                     rationale_of(item.entry);
  for (const std::string& reason : item.reasons) text += "  Since " + reason + ".\n";
  // The line of a disputed claim has its other sides.
  if (item.matter != memory::Matter::dispute) {
    for (const recall::Entry& other : first_few(item.others)) text += "  About: " + show(other);
  }
  for (const memory::Option& option : item.options) {
    std::vector<std::string> changes;
    for (const memory::Change& change : first_few(option.changes))
      changes.push_back("#" + memory::summary(change));
    if (changes.empty()) continue;
    text += recall::defuse(fmt::format("  If the user says {}: {}.\n",
                                       memory::name_of(option.choice), fmt::join(changes, "; ")));
  }
  return text;
}

std::string show(const memory::Proposal& proposal) {
  const recall::Entry& entry = proposal.entry;
  return fmt::format("{}: {}", memory::name_of(proposal.standing), show(entry)) +
         (entry.memory.forgotten ? "" : rationale_of(entry));
}

}  // namespace sayso::mcp
