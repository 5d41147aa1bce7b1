#pragma once

#include <cstddef>
#include <cstdint>

#include "embedding/embedder.h"
#include "store/index.h"
#include "store/store.h"

namespace sayso::recall {

/// What the embedder is shown. Paths are left to the keyword index.
[[nodiscard]] std::string wording_of(const log::Statement& statement);

/// How many memories have no vector from this embedder.
[[nodiscard]] std::uint64_t count_backlog(store::Store& store, const embedding::Embedder& embedder);

/// Gives vectors to a few memories, in one commit. It embeds outside the store's lock, and leaves
/// out a memory that was erased or changed meanwhile.
void embed_memories(store::Store& store, const embedding::Embedder& embedder,
                    std::span<const store::Key> keys, embedding::Effort effort);

}  // namespace sayso::recall
