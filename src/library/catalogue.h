#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "library/documents.h"
#include "library/filter.h"

// From a fact or passage to its document. Metadata is kept only there, so a change reaches all that
// came from it.

namespace sayso::library {

/// Which documents a read is about. Empty conditions admit all.
struct Narrowing {
  Filter filter;
  /// A whole path, or a start of one that ends in "/".
  std::string path;
  /// sayso's id, or the caller's.
  std::string document;

  [[nodiscard]] bool is_empty() const {
    return filter.is_empty() && path.empty() && document.empty();
  }
  /// `own` is metadata that goes over the document's.
  [[nodiscard]] bool admits(const Document& candidate, const log::Metadata& own = {}) const;
};

/// For the length of one read.
class Catalogue {
 public:
  explicit Catalogue(const Desk& desk) : desk_(desk) {}

  [[nodiscard]] const Desk& desk() const { return desk_; }

  /// Each that gave it, the latest first. None for what users, agents and imports saved.
  [[nodiscard]] static std::vector<DocumentId> sources_of(const belief::Memory& memory);
  /// Null if there is none.
  [[nodiscard]] std::shared_ptr<const Document> find(const ProjectId& project,
                                                     const DocumentId& id);
  [[nodiscard]] std::shared_ptr<const Document> source_of(const belief::Memory& memory);
  [[nodiscard]] log::Metadata metadata_of(const belief::Memory& memory);

  /// The selection, with the test that any document that gave the memory is admitted.
  [[nodiscard]] store::Selection narrowed(store::Selection selection, const Narrowing& narrowing);
  [[nodiscard]] bool admits(const Narrowing& narrowing, const belief::Memory& memory);

 private:
  const Desk& desk_;
  std::map<std::pair<ProjectId, DocumentId>, std::shared_ptr<const Document>> documents_;
};

}  // namespace sayso::library
