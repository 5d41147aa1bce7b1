#pragma once

#include <optional>

#include "library/documents.h"
#include "memory/writer.h"
#include "store/queue.h"

// Writing one copy of a document. Private to this layer.

namespace sayso::library {

/// Writes the record, if that has changed.
void shelve(memory::Writer& writer, Document& document);

/// Makes these the document's parts, in place of the chunks that it has. A chunk that stays keeps
/// its passage; one that goes is erased, and its facts with it. Returns whether any is new.
bool set_parts(memory::Writer& writer, Document& document, const std::vector<Chunk>& chunks,
               const Parts& parts);

/// From the first line of a text.
[[nodiscard]] std::string title_of(const Parts& parts);

/// The job for whatever is about to be added. It also covers what an unfinished one has left.
[[nodiscard]] store::Job next_job(memory::Writer& writer, const Document& document,
                                  store::Stage stage);

}  // namespace sayso::library
