#pragma once

#include "library/documents.h"
#include "library/lease.h"
#include "library/outside.h"

// Takes facts from those of a document's passages that have not been read yet. Each batch commits
// with the mark of how far it came, so no passage is read twice. Private to this layer.

namespace sayso::library {

/// The rules stand in whenever the model is null, fails or has had its tokens for the day.
void learn(Lease& lease, const Document& document, const ChatModel* model);

}  // namespace sayso::library
