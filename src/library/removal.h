#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "library/documents.h"
#include "memory/writer.h"

// Deleting is for good. Unlike a purge, it does not keep the same words from being sent again.

namespace sayso::library {

struct Removed {
  std::uint64_t documents = 0;
  std::uint64_t facts = 0;

  Removed& operator+=(const Removed& more) {
    documents += more.documents;
    facts += more.facts;
    return *this;
  }
};

/// A long job commits after about so many.
inline constexpr std::size_t kEventsInABatch = 500;

/// With the facts that nothing else has given too.
Removed erase_documents(memory::Writer& writer, const std::vector<Document>& copies);

/// A copy, without all that it holds.
struct Shelfmark {
  ProjectId project;
  DocumentId id;

  auto operator<=>(const Shelfmark&) const = default;
};

/// It commits in short batches.
Removed delete_documents(const Desk& desk, const std::vector<Shelfmark>& copies);

/// Its documents, its settings, and what was imported into it. Its name stays in the log, and what
/// users and agents said there stays until a user purges it.
Removed delete_space(const Desk& desk, const ProjectId& project);

/// The documents and settings of every namespace, and the organization's settings.
Removed delete_everything(const Desk& desk);

}  // namespace sayso::library
