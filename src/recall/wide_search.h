#pragma once

#include "recall/search.h"

namespace sayso::recall {

/// As `search`, for a caller that has a threshold of its own. It gives up to `limit` claims and
/// then up to `limit` passages, so that neither crowds out the other, and also takes those that
/// lie only faintly near the query.
[[nodiscard]] std::vector<Hit> search_widely(store::Store& store,
                                             const embedding::Embedder* embedder,
                                             const store::Selection& selection,
                                             std::string_view query, std::size_t limit,
                                             const SearchOptions& options);

}  // namespace sayso::recall
