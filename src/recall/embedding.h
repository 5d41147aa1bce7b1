#pragma once

#include <cstddef>
#include <cstdint>

#include "base/progress.h"
#include "embedding/embedder.h"
#include "store/index.h"
#include "store/store.h"

namespace sayso::recall {

/// What the embedder is shown. Paths are left to the keyword index.
[[nodiscard]] std::string wording_of(const log::Statement& statement);

/// How many memories have no vector from this embedder.
[[nodiscard]] std::uint64_t count_backlog(store::Store& store, const embedding::Embedder& embedder);

/// Gives vectors to a few memories, in one commit.
void embed_memories(store::Store& store, const embedding::Embedder& embedder,
                    std::span<const store::Key> keys, embedding::Effort effort);

/// Gives vectors to up to `limit` of them, newest first. It embeds outside the store's lock and
/// commits in short batches, and it leaves out a memory that was erased or changed meanwhile.
void embed_backlog(store::Store& store, const embedding::Embedder& embedder, std::uint64_t limit,
                   embedding::Effort effort, const Progress& progress);

}  // namespace sayso::recall
