#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "library/facts.h"

// What applications do to facts. Each throws Failure::denied for a claim of a user or an agent.

namespace sayso::library {

/// A draft of a fact that rests on a passage of the document.
[[nodiscard]] memory::Draft draft_fact(std::string text, log::Kind kind, const Document& document,
                                       const EventId& passage, std::string_view source);

/// The `folder` of its facts, which keeps them from meeting those of another group.
[[nodiscard]] std::string folder_of(const Document& document);

struct Wording {
  std::string text;
  bool is_lasting = false;
  log::Metadata metadata;
  log::Metadata notes;
  std::optional<Instant> expires;
};

struct Saved {
  DocumentId document;
  std::vector<Fact> facts;
};

/// Saves facts just as they are given, with a document that holds their words.
[[nodiscard]] Saved save_facts(const Desk& desk, const std::string& space,
                               const std::vector<Wording>& wordings);

/// What it leaves out is inherited.
struct Revision {
  std::string text;
  std::optional<log::Metadata> metadata;
  log::Metadata notes;
  std::optional<Instant> expires;
  bool never_expires = false;
};

/// Adds a version after the claim's latest, unless that says the same already.
[[nodiscard]] Fact revise(const Desk& desk, const belief::Memory& claim, const Revision& revision);

/// Throws Failure::conflict for a version that a caller has revised, since the memory would live
/// on.
void require_forgettable(const Desk& desk, const belief::Memory& claim);

/// They stay as history.
void forget(const Desk& desk, const std::vector<belief::Memory>& claims, const std::string& reason);

/// The live facts that a model has given and nobody has approved, newest first.
[[nodiscard]] std::vector<Fact> list_inferred(const Desk& desk, const std::string& space,
                                              std::size_t limit);

enum class Review : std::uint8_t { approve, decline, undo };

/// Throws Failure::conflict if no model gave it.
[[nodiscard]] Fact review(const Desk& desk, const belief::Memory& claim, Review verdict);

}  // namespace sayso::library
