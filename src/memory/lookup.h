// The reads that someone asks for: search, list and get.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "memory/filter.h"
#include "memory/scope.h"
#include "recall/entry.h"
#include "recall/search.h"

namespace sayso::memory {

inline constexpr std::size_t kQueryLimit = 16 * 1024;

/// A memory that was weighed for a query or a card.
struct Weighed {
  recall::Entry entry;
  std::optional<double> relevance;
  std::vector<recall::Signal> signals;
  std::vector<std::string> matched;
  bool chosen = false;
  /// Why it was or was not chosen.
  std::string reason;
  /// The passages that were left out because they say the same.
  std::vector<EventId> repeats;
};

[[nodiscard]] Weighed weigh(Engine& engine, recall::Hit hit);
[[nodiscard]] std::vector<EventId> ids_of(std::span<const Weighed> results);
inline constexpr const char* kShadowed = "this project has its own claim on that subject";

/// Throws Failure::invalid if it is longer than `kQueryLimit`.
void limit_query(std::string_view query);

/// The chosen results, best first. With `explain`, followed by near misses.
[[nodiscard]] std::vector<Weighed> search(Engine& engine, const Scope& scope,
                                          std::string_view query, const Filter& filter,
                                          bool explain = false);

struct Listing {
  std::vector<recall::Entry> entries;
  /// How many more there are than the limit let through.
  std::uint64_t more = 0;
};

/// Claims, newest first. Passages too, if the filter asks for them by kind, category, source or
/// session.
[[nodiscard]] Listing list(Engine& engine, const Scope& scope, const Filter& filter);
/// The claims that are kept from agents until a user has seen them: by the guard, or because they
/// contradict one of higher rank.
[[nodiscard]] Listing list_held(Engine& engine, const Scope& scope, const Filter& filter);

struct Attested {
  belief::Attestation attestation;
  std::string author;
  /// The person on whose behalf it was made: "this user", or "teammate 3fa91c07".
  std::string principal;
};

struct Detail {
  recall::Entry entry;
  /// Oldest first.
  std::vector<Attested> attestations;
  /// Its earlier and later versions, itself among them, oldest first. Empty if it has none.
  std::vector<recall::Entry> history;
  /// The passages around a passage in its thread, each side in the order in which it was said.
  std::vector<recall::Entry> before, after;
};

[[nodiscard]] Detail get(Engine& engine, const Scope& scope, std::string_view id);

}  // namespace sayso::memory
