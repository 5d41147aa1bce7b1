// What an agent is told when a session starts.
#pragma once

#include <cstddef>
#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "recall/block.h"

namespace sayso::recall {

/// The claims that sessions keep needing, and those that they do not.
struct Habits {
  std::vector<EventId> reinforced;
  std::vector<EventId> demoted;
};

/// Puts claims in the order in which they earn a place: pinned ones, then by kind, rank, age, use
/// and staleness, with each further claim of a kind counting for less. Ages are whole days, so the
/// order and the card's bytes hold until midnight UTC, and so does the host's prompt cache. The
/// habits must be sorted.
void rank_for_card(std::vector<Entry>& claims, Instant now, const Habits& habits = {});

struct CardRequest {
  std::string project;
  Instant now;
  /// How many live claims there are, including those that were not offered.
  std::uint64_t total = 0;
  std::size_t tokens = 0;
  /// A larger budget, for when it would show every claim.
  std::size_t whole_store_tokens = 0;
  /// These keep their place in the budget but are not printed, so a resumed session gets only news.
  std::set<EventId> already_shown;
};

/// The first of the ranked claims that fit, grouped by kind, with a count of what is left out.
[[nodiscard]] Block pack_card(const std::vector<Entry>& ranked, const CardRequest& request);

/// The title under which claims of a kind are listed.
[[nodiscard]] std::string_view heading_of(log::Kind kind);

}  // namespace sayso::recall
