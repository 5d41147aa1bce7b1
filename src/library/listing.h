#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "library/catalogue.h"
#include "library/facts.h"
#include "library/removal.h"

// Pages of documents, chunks and facts. A listing reads every one, and holds only their places.

namespace sayso::library {

enum class SortBy : std::uint8_t { created, updated, position };

struct Paging {
  /// From 1.
  std::size_t page = 1;
  std::size_t limit = 10;
  SortBy sort = SortBy::created;
  bool ascends = false;
  /// From the page before, in place of `page`. What is added meanwhile then shifts nothing.
  std::string cursor;
};

template <typename Item>
struct Page {
  std::vector<Item> items;
  std::size_t total = 0;
  /// Empty on the last page.
  std::string next_cursor;
};

/// A passage with what is known of its place.
struct Excerpt {
  EventId id;
  std::string text;
  std::size_t position = 0;
  Instant created;
  /// Null for what a hook or an import saved.
  std::shared_ptr<const Document> document;
};

[[nodiscard]] Excerpt excerpt_of(Catalogue& catalogue, const belief::Memory& passage);

[[nodiscard]] std::vector<Excerpt> excerpts_of(const Desk& desk, const Document& document);

/// Every copy that is admitted, oldest first.
[[nodiscard]] std::vector<Shelfmark> find_documents(const Desk& desk,
                                                    const std::vector<ProjectId>& projects,
                                                    const Narrowing& narrowing);

/// Where to look for the documents that are in all of the namespaces: in the smallest.
[[nodiscard]] std::vector<ProjectId> fewest_of(const Desk& desk,
                                               const std::vector<std::string>& spaces);
[[nodiscard]] bool is_in_all(const Desk& desk, const DocumentId& id,
                             const std::vector<std::string>& spaces);

/// Those that are in all of the namespaces. With none named, each that the key reaches, once.
[[nodiscard]] Page<Listed> list_documents(const Desk& desk, const std::vector<std::string>& spaces,
                                          const Narrowing& narrowing, const Paging& paging);
[[nodiscard]] Page<Excerpt> list_chunks(const Desk& desk, const std::string& space,
                                        const Narrowing& narrowing, const Paging& paging);
[[nodiscard]] Page<Fact> list_facts(const Desk& desk, const std::vector<std::string>& spaces,
                                    const Narrowing& narrowing, const Paging& paging,
                                    bool with_forgotten);

/// Those that are not done, oldest first.
[[nodiscard]] Page<Listed> list_unfinished(const Desk& desk, std::size_t limit);

}  // namespace sayso::library
