// Purging, in two steps, so that a user sees all that will go and no lock is held while they look.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "memory/phrases.h"
#include "memory/scope.h"
#include "memory/writer.h"

namespace sayso::memory {

/// Why a purge takes a memory.
enum class Reach : std::uint8_t {
  named,    ///< It has the id or the text, or is in the project.
  version,  ///< It came before or after one that goes.
  copy,     ///< It has the same words.
  quotation,
  proposal,  ///< It concerns one that goes, or an entity that nothing else names.
  part,      ///< It is a passage of a document that goes.
};

[[nodiscard]] std::string_view name_of(Reach reach);

struct Doomed {
  belief::Memory memory;
  Reach reach{};
  /// Where a query found it: "text", "tag", "branch".
  std::string_view field;
  /// It is not this user's to erase, and so goes only from their own machines.
  bool is_a_teammates = false;
};

/// A session whose transcript may have the text.
struct Witness {
  std::string agent;
  bool said_it = false;
  bool was_shown_it = false;
};

struct Purge {
  /// Those that were named come first.
  std::vector<Doomed> doomed;
  /// The versions that stay, since they have other words.
  std::vector<belief::Memory> other_versions;
  /// Those that stay although they have the text: other claims, and other projects' memories.
  std::vector<belief::Memory> still_holding;

  /// What is looked for in scratch data, the spool and the logs.
  Phrases phrases;
  /// Those that go whole.
  std::vector<ProjectId> projects;

  // Out of reach.
  /// By their ids.
  std::map<std::string, Witness> sessions;
  std::set<std::string> commits;
  /// Damaged and conflicting copies of the store, which may be all that is left of other memories.
  std::vector<Path> store_copies;
  /// Events with the text that the log never erases: projects' names, folders and remotes.
  std::size_t permanent_records = 0;
};

enum class Versions : std::uint8_t { with_its_words, all };

// None of the three changes a memory. Each reads the whole log, and needs a user.
/// Throws Failure::denied if the memory is not this user's to erase.
[[nodiscard]] Purge plan_purge_of_memory(Engine& engine, const Scope& scope, const Caller& caller,
                                         std::string_view id, Versions versions);
/// Takes every memory that has the text in any field of any attestation.
[[nodiscard]] Purge plan_purge_of_text(Engine& engine, const Scope& scope, const Caller& caller,
                                       std::string_view text, Versions versions);
/// With those that it is united with, and never `global` unless that is the project.
[[nodiscard]] Purge plan_purge_of_project(Engine& engine, const ProjectId& project,
                                          const Caller& caller);

/// Erases the memories from the log and from every file of the home, all or none, and leaves
/// tombstones.
void carry_out(Engine& engine, const Caller& caller, const Purge& purge);

/// For sayings that another machine's purge is about to erase: their echoes in what was captured
/// here, and their traces outside the store.
[[nodiscard]] Purge plan_purge_of_echoes(Engine& engine, std::span<const log::Event> sayings);
/// Does for those what `carry_out` does, but leaves the commit and the scrub to its caller.
void erase_echoes(Writer& writer, std::span<const log::Event> sayings);

/// Asks for the pass that clears erased text from indexes and free pages.
void order_scrub(Writer& writer);

}  // namespace sayso::memory
