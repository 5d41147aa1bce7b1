#include "cli/review_show.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "cli/show.h"
#include "cli/terminal.h"
#include "graph/notation.h"
#include "text/unicode.h"

namespace sayso::cli {
namespace {

using memory::Matter;

constexpr std::size_t kMostChangesShown = 8;

std::string note(std::string_view words, std::size_t indent = 12) {
  return words.empty() ? "" : fmt::format("{:{}}{}\n", "", indent, paint(Tone::dim, words));
}

std::string capitalised(std::string_view words) {
  return static_cast<char>(words.front() - 'a' + 'A') + std::string(words.substr(1));
}

std::string show(const memory::Relative& relative) {
  const std::string line = relative.entry
                               ? show_alone(*relative.entry)
                               : relative.id.short_hex() + "  (purged, or in another project)\n";
  return std::string(2 * relative.depth, ' ') + line +
         note(relative.rule.empty() ? ""
                                    : fmt::format("{}, and {}", relative.meeting, relative.rule));
}

/// A verdict is on all that the memory holds, so none of that may be cut off.
std::string in_full(const recall::Entry& entry, std::size_t indent = 2) {
  const log::Statement& statement = entry.memory.statement;
  std::string text = std::string(indent, ' ') + show_alone(entry);
  const auto add = [&](std::string_view label, const std::string& value) {
    if (value.empty() || text.find(text::one_line(value)) != std::string::npos) return;
    text += fmt::format("{:{}}{}: {}\n", "", indent + 10, paint(Tone::dim, label),
                        text::one_line(value));
  };
  add("in full", statement.text);
  add(statement.motion ? "because" : "body", statement.body);
  add("tags", fmt::format("{}", fmt::join(statement.tags, ", ")));
  add("files", fmt::format("{}", fmt::join(statement.files, ", ")));
  for (const std::string& line : graph::given_by(statement)) add("graph", line);
  return text;
}

Json relative_json(const memory::Relative& relative) {
  std::string role(memory::name_of(relative.role));
  std::ranges::replace(role, ' ', '_');
  return {{"role", role},
          {"id", relative.id.hex()},
          {"depth", relative.depth},
          {"meeting", or_null(relative.meeting)},
          {"rule", or_null(std::string(relative.rule))},
          {"memory", relative.entry ? cli::to_json(*relative.entry) : Json()}};
}

Json deed_json(const memory::Deed& deed) {
  return {{"what", deed.what},
          {"author", deed.author},
          {"at", format_instant(deed.at)},
          {"other", deed.other ? Json(deed.other->hex()) : Json()}};
}

}  // namespace

std::string show(const memory::Chain& chain) {
  const recall::Entry& entry = chain.detail.entry;
  std::string text = in_full(entry, 0) +
                     note(fmt::format("{}: {}", belief::name_of(entry.status), chain.standing), 10);
  text += heading("Said by");
  for (const memory::Attested& attested : chain.detail.attestations) {
    text += show(attested);
    if (attested.attestation.channel < log::Channel::user)
      text += note("on behalf of " + attested.principal, 24);
  }
  std::optional<memory::Role> role;
  for (const memory::Relative& relative : chain.relatives) {
    if (role != relative.role) text += heading(capitalised(memory::name_of(relative.role)));
    role = relative.role;
    text += show(relative);
  }
  if (chain.more_relatives > 0) text += note(fmt::format("and {} more", chain.more_relatives), 2);
  if (!chain.deeds.empty()) text += heading("Since then");
  for (const memory::Deed& deed : chain.deeds) {
    text += fmt::format("  {}  {} by {}{}\n", format_instant(deed.at), deed.what, deed.author,
                        deed.other ? ", with " + deed.other->short_hex() : "");
  }
  return text;
}

Json to_json(const memory::Chain& chain) {
  Json fields = to_json(chain.detail);
  fields.update({{"rule", chain.standing},
                 {"policy", belief::name_of(chain.policy)},
                 {"links", array_of(chain.relatives, relative_json)},
                 {"more_links", chain.more_relatives},
                 {"acts", array_of(chain.deeds, deed_json)}});
  return fields;
}

std::string show(const std::vector<memory::Change>& changes) {
  std::vector<std::string> parts;
  for (const memory::Change& change : changes) {
    if (parts.size() < kMostChangesShown) parts.push_back(memory::summary(change));
  }
  if (parts.size() < changes.size())
    parts.push_back(fmt::format("{} more", changes.size() - parts.size()));
  return parts.empty() ? "no claim changes" : fmt::format("{}", fmt::join(parts, "; "));
}

Json to_json(const std::vector<memory::Change>& changes) {
  return array_of(changes, [](const memory::Change& change) {
    const auto state = [](const recall::Entry& entry) {
      return Json{{"status", belief::name_of(entry.status)}, {"author", entry.author}};
    };
    return Json{{"id", change.after.memory.id.hex()},
                {"before", state(change.before)},
                {"after", state(change.after)}};
  });
}

std::string show(const memory::ReviewItem& item, const std::vector<std::string>& graph_preview) {
  std::string text = paint(Tone::bold, capitalised(memory::name_of(item.matter)));
  if (!item.reasons.empty()) text += fmt::format(": {}", fmt::join(item.reasons, "; "));
  text += "\n" + in_full(item.entry);
  const bool is_conflict = item.matter == Matter::challenge || item.matter == Matter::dispute;
  const char* about = item.others.size() == 1 ? "about" : "about these, the earlier first";
  if (!item.others.empty()) text += note(is_conflict ? "against" : about, 2);
  for (const recall::Entry& other : item.others) text += in_full(other);
  for (const memory::Option& option : item.options) {
    const std::string_view name = memory::name_of(option.choice);
    text += fmt::format("    {}{:<8}{:<27}{}\n", paint(Tone::cyan, name.substr(0, 1)),
                        name.substr(1), option.meaning,
                        paint(Tone::dim, graph_preview.empty() ? show(option.changes) : ""));
    if (option.choice != memory::Choice::accept) continue;
    for (const std::string& line : graph_preview) text += note(line, 15);
  }
  return text;
}

Json to_json(const memory::ReviewItem& item, const std::vector<std::string>& graph_preview) {
  Json fields = to_json(item.entry);
  fields.update({{"matter", memory::name_of(item.matter)},
                 {"reasons", item.reasons},
                 {"others", array_of(item.others)},
                 {"options", array_of(item.options,
                                      [](const memory::Option& option) {
                                        return Json{{"verdict", memory::name_of(option.choice)},
                                                    {"meaning", option.meaning},
                                                    {"changes", to_json(option.changes)}};
                                      })},
                 {"graph_preview", graph_preview}});
  return fields;
}

}  // namespace sayso::cli
