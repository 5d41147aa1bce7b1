#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "library/catalogue.h"
#include "memory/draft.h"

// Claims as applications see them. Supermemory calls them memories.

namespace sayso::library {

/// The name of a fact's note.
inline constexpr const char* kForgetReason = "forgetReason";

struct Fact {
  EventId id;
  ProjectId project;
  std::string text;
  log::Metadata metadata;
  log::Metadata notes;
  bool is_lasting = false;
  /// A model gave it, and nobody has approved it or said it in so many words.
  bool is_inferred = false;
  bool is_latest = true;
  /// On request, or because it has expired.
  bool is_forgotten = false;
  /// The guard keeps it from all reads until a user has seen it.
  bool is_held = false;
  /// Its earlier versions, the latest first.
  std::vector<EventId> ancestors;
  Instant created;
  Instant updated;
  std::optional<Instant> expires;
  /// The latest that gave it.
  std::vector<DocumentId> sources;

  [[nodiscard]] std::size_t version() const { return ancestors.size() + 1; }
};

[[nodiscard]] bool is_lasting(log::Kind kind);
[[nodiscard]] bool is_inferred(const belief::Memory& claim);
/// Whether a caller gave it as the next version of another.
[[nodiscard]] bool is_revision(store::Store& store, const belief::Memory& claim);
/// Whether an application may see it, if only as history.
[[nodiscard]] bool is_served(const belief::Memory& memory);

/// Live claims or passages, or also those that are forgotten or expired but not superseded.
[[nodiscard]] store::Selection select(const Desk& desk, std::vector<ProjectId> projects,
                                      std::optional<belief::Form> form, bool with_forgotten);

[[nodiscard]] Fact describe(Catalogue& catalogue, const belief::Memory& claim);

/// Throws Failure::not_found unless the namespace has a claim with this id.
[[nodiscard]] belief::Memory require_claim(const Desk& desk, const std::string& space,
                                           std::string_view id);
/// By its words, whatever their letter case. A live one comes before history.
[[nodiscard]] belief::Memory require_claim_saying(const Desk& desk, const std::string& space,
                                                  std::string_view text);

/// The latest versions of those that rest on the document, forgotten ones too.
[[nodiscard]] std::vector<belief::Memory> claims_of(const Desk& desk, const Document& document);

enum class Tie : std::uint8_t { updates, extends, derives };

[[nodiscard]] std::string_view name_of(Tie tie);

struct Relative {
  Tie tie{};
  Fact fact;
};

struct Family {
  /// What it updates, extends or was derived from.
  std::vector<Relative> parents;
  std::vector<Relative> children;
  /// The others from its passage.
  std::vector<Relative> siblings;
};

/// Up to `limit` of each sort, among those that the narrowing admits.
[[nodiscard]] Family family_of(Catalogue& catalogue, const EventId& id, std::size_t limit,
                               const Narrowing& narrowing = {});

/// A draft that says the memory again, as it was said and when, and seeks no new links.
[[nodiscard]] memory::Draft restatement_of(const belief::Memory& memory);

}  // namespace sayso::library
