#include "recall/card.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <optional>
#include <tuple>

#include "text/unicode.h"

namespace sayso::recall {
namespace {

using log::Kind;

struct Section {
  std::optional<Kind> kind;
  std::string_view heading;
  double importance = 0;
  /// The age at which a claim has lost a quarter of its importance. It never loses more than half.
  double half_life_days = 0;
};

constexpr Section kPinned{std::nullopt, "Pinned"};
constexpr Section kNotes{Kind::note, "Notes", 0.55, 90};
constexpr std::array kSections = {
    kPinned,
    Section{Kind::convention, "Conventions", 1.0, 720},
    Section{Kind::preference, "Preferences", 0.95, 720},
    Section{Kind::procedure, "Procedures", 0.85, 360},
    Section{Kind::decision, "Decisions", 0.85, 270},
    Section{Kind::fact, "Facts", 0.7, 180},
    Section{Kind::todo, "To do", 0.65, 21},
    Section{Kind::bug, "Known bugs", 0.6, 45},
    Section{Kind::fix, "Fixes", 0.5, 90},
    kNotes,
    Section{Kind::session, "Recent sessions", 0.35, 7},
};

constexpr double kSameKindDiscount = 0.94;
constexpr double kStaleDiscount = 0.5;
constexpr double kUnusedDiscount = 0.7;
constexpr double kUsedPremium = 1.3;
constexpr std::size_t kLineBytes = 240;

const Section& section_of(Kind kind) {
  const auto* found = std::ranges::find(kSections, kind, &Section::kind);
  return found == kSections.end() ? kNotes : *found;
}

std::string_view heading_for(const Entry& claim) {
  return claim.memory.pinned ? kPinned.heading : section_of(claim.memory.kind()).heading;
}

double importance(const Entry& claim, Instant now) {
  using std::chrono::days;
  const Section& section = section_of(claim.memory.kind());
  const days age = std::chrono::floor<days>(now) - std::chrono::floor<days>(claim.memory.at());
  const double freshness = std::exp2(-static_cast<double>(age.count()) / section.half_life_days);
  const double rank = claim.memory.lead().channel >= log::Channel::user ? 1.0 : 0.6;
  const double nearness = claim.is_global ? 0.9 : 1.0;
  // One folder's claims come again when a file there is touched.
  const double reach = claim.memory.statement.folder.empty() ? 1.0 : 0.8;
  const double soundness = claim.stale.empty() ? 1.0 : kStaleDiscount;
  return section.importance * (1 + freshness) / 2 * rank * nearness * reach * soundness;
}

double usefulness(const belief::Memory& claim, const Habits& habits) {
  if (std::ranges::binary_search(habits.reinforced, claim.id)) return kUsedPremium;
  // A user may have confirmed it since.
  const bool is_demoted =
      claim.defence() < log::Channel::user && std::ranges::binary_search(habits.demoted, claim.id);
  return is_demoted ? kUnusedDiscount : 1.0;
}

std::string opening(const CardRequest& request) {
  std::string name = defuse(text::one_line(request.project));
  std::erase_if(name, [](char letter) { return letter == '"' || letter == '>'; });
  return fmt::format(
      "<sayso-memory project=\"{}\" date=\"{}\">\nSaved from earlier work, with who said so:\n",
      name, format_day(request.now));
}

std::string closing(std::uint64_t left_out) {
  const std::string rest =
      left_out == 0 ? "" : fmt::format("{} more are saved; sayso's search finds them.\n", left_out);
  return rest + "</sayso-memory>";
}

/// The lines of each section, and the claims that are in them or were shown before.
struct Choice {
  std::map<std::string_view, Block> sections;
  std::set<EventId> placed;
};

Choice choose(const std::vector<Entry>& ranked, const CardRequest& request, Budget budget,
              std::size_t line_bytes) {
  budget.spend(opening(request));
  budget.spend(closing(request.total));
  Choice choice;
  for (const Entry& claim : ranked) {
    if (choice.placed.contains(claim.memory.id)) continue;
    Block lines = format_entry(claim, {.text_bytes = line_bytes, .always_id = false});
    const std::string_view heading = heading_for(claim);
    const std::string cost =
        choice.sections.contains(heading) ? lines.text : fmt::format("{}\n{}", heading, lines.text);
    if (!budget.holds(cost)) continue;
    budget.spend(cost);
    for (const Shown& item : lines.items) choice.placed.insert(item.entry.memory.id);
    Block& section = choice.sections[heading];
    if (!request.already_shown.contains(claim.memory.id)) append(section, std::move(lines));
  }
  return choice;
}

Choice choose(const std::vector<Entry>& ranked, const CardRequest& request) {
  if (ranked.size() == request.total) {
    const Budget ample{std::max(request.tokens, request.whole_store_tokens), kHostLimit};
    for (const std::size_t line_bytes : {kHostLimit, kLineBytes}) {
      Choice whole = choose(ranked, request, ample, line_bytes);
      if (whole.placed.size() >= request.total) return whole;
    }
  }
  return choose(ranked, request, {request.tokens, kHostLimit}, kLineBytes);
}

}  // namespace

void rank_for_card(std::vector<Entry>& claims, Instant now, const Habits& habits) {
  std::map<EventId, double> weights;
  for (const Entry& claim : claims) {
    weights[claim.memory.id] = importance(claim, now) * usefulness(claim.memory, habits);
  }
  const auto key = [&](const Entry& claim) {
    return std::tuple(claim.memory.pinned, weights.at(claim.memory.id),
                      claim.memory.lead().position);
  };
  std::ranges::sort(claims, std::greater{}, key);

  std::map<std::string_view, int> ahead;
  for (const Entry& claim : claims) {
    weights[claim.memory.id] *= std::pow(kSameKindDiscount, ahead[heading_for(claim)]++);
  }
  std::ranges::sort(claims, std::greater{}, key);
}

Block pack_card(const std::vector<Entry>& ranked, const CardRequest& request) {
  Choice choice = choose(ranked, request);
  Block card{.text = opening(request)};
  for (const Section& section : kSections) {
    Block& lines = choice.sections[section.heading];
    if (lines.items.empty()) continue;
    card.text += fmt::format("{}\n", section.heading);
    append(card, std::move(lines));
  }
  if (card.items.empty()) return {};
  card.text +=
      closing(request.total - std::min<std::uint64_t>(request.total, choice.placed.size()));
  return card;
}

std::string_view heading_of(Kind kind) { return section_of(kind).heading; }

}  // namespace sayso::recall
