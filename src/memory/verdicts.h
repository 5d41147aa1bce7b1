// A user's word on a memory, as events. Each appends, and leaves it to its caller to check who is
// asking and to commit. So a preview is the same call in a transaction that is abandoned.
#pragma once

#include "memory/writer.h"

namespace sayso::memory::verdict {

/// Says it again as the user, against whatever disputes it or stands in its way.
void confirm(Writer& writer, const belief::Memory& memory);
/// To the lowest rank, and without its pin.
void demote(Writer& writer, const belief::Memory& memory);
/// Undoes a hold, a retraction or a demotion, and leaves the memory its own rank.
void release(Writer& writer, const belief::Memory& memory);
void forget(Writer& writer, const belief::Memory& memory);

/// The later of the two replaces the earlier.
void relate(Writer& writer, const belief::Memory& memory, const EventId& other);
/// The two have no tie, whatever says otherwise now or later.
void unrelate(Writer& writer, const belief::Memory& memory, const EventId& other);
/// Frees it from every claim that supersedes, disputes or outranks it. This one folds.
void keep(Writer& writer, const belief::Memory& memory);

}  // namespace sayso::memory::verdict
