#pragma once

#include <cstdint>
#include <vector>

#include "library/documents.h"
#include "memory/writer.h"

// What becomes of facts when the passages that they rest on go. Private to this layer.

namespace sayso::library {

/// Erases the passages, and the facts that no other passage, agent or user has given too. Returns
/// how many facts that were.
std::uint64_t erase_passages(memory::Writer& writer, const ProjectId& project,
                             const std::vector<EventId>& passages);

/// For an edit, before the passages that it replaces are erased. What was forgotten, replaced or
/// corrected by a caller comes to rest on the new text, or reading that would undo it.
void carry_verdicts_over(memory::Writer& writer, const Document& document,
                         const std::vector<EventId>& replaced, const std::vector<EventId>& added);

/// Says the fact again as it was said, and when, on a passage of this document.
EventId ground_anew(memory::Writer& writer, const belief::Memory& fact, const Document& document,
                    const EventId& passage);

}  // namespace sayso::library
