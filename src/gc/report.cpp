#include "gc/report.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "memory/proposals.h"
#include "recall/block.h"

namespace sayso::gc {
namespace {

constexpr std::size_t kMostShown = 10;

template <typename Item, typename Show>
std::string paragraph(std::string_view title, const std::vector<Item>& items, const Show& show) {
  if (items.empty()) return "";
  std::string lines = fmt::format("{}: {}\n", title, items.size());
  for (const Item& item : std::span(items).first(std::min(kMostShown, items.size()))) {
    lines += show(item);
  }
  if (items.size() > kMostShown) lines += fmt::format("and {} more\n", items.size() - kMostShown);
  return lines;
}

std::string ids(std::string_view title, const std::vector<EventId>& memories) {
  if (memories.empty()) return "";
  std::string line = fmt::format("{}: {}\n ", title, memories.size());
  for (const EventId& id : std::span(memories).first(std::min(kMostShown, memories.size()))) {
    line += " #" + id.short_hex();
  }
  return line + (memories.size() > kMostShown ? " …\n" : "\n");
}

std::string show_motion(const log::Motion& motion) {
  return recall::defuse("  " + memory::proposal_for(motion).statement.text + "\n");
}

}  // namespace

std::string summary(const Report& report,
                    const std::function<std::string(const recall::Entry&)>& show) {
  std::string text = ids("Held, and not reviewed in time", report.lapsed) +
                     ids("Held for 30 days, and erased", report.erased) +
                     paragraph("Old and unused, so kept only as history", report.expired, show) +
                     paragraph("Suggested for `sayso review`", report.suggested, show_motion) +
                     ids("Unused, and lower on the card from tomorrow", report.demoted) +
                     ids("Often used, and higher on the card from tomorrow", report.reinforced) +
                     paragraph("Possibly stale in this working tree", report.stale, show);
  if (report.expiry_resumes) {
    text +=
        fmt::format("The clock is far from that of the last run, so nothing expires before {}.\n",
                    format_day(*report.expiry_resumes));
  }
  return text.empty() ? "Nothing needs doing.\n" : text;
}

}  // namespace sayso::gc
