// A user's word on a memory, as events. Each appends, and leaves it to its caller to check who is
// asking and to commit. So a preview is the same call in a transaction that is abandoned.
#pragma once

#include <vector>

#include "memory/writer.h"

namespace sayso::memory::verdict {

/// Says it again as the user, against whatever disputes it or stands in its way. This one folds.
void confirm(Writer& writer, const belief::Memory& memory);
/// Takes back its confirmation, or else lowers it to the lowest rank. It loses its pin.
void demote(Writer& writer, const belief::Memory& memory);
/// Undoes a hold, a retraction or a demotion, and leaves the memory its own rank.
void release(Writer& writer, const belief::Memory& memory);
void forget(Writer& writer, const belief::Memory& memory);
void pin(Writer& writer, const belief::Memory& memory);
void unpin(Writer& writer, const belief::Memory& memory);
/// Withdraws only the attestation that speaks for it.
void retract_lead(Writer& writer, const belief::Memory& memory);

/// Folds, and gives the claims that this one has thereby come to replace.
[[nodiscard]] std::vector<belief::Memory> fold_replacements(Writer& writer, const EventId& claim);
/// The user's new value for a pinned claim matters as much as the old one did. This one folds.
void inherit_pin(Writer& writer, const EventId& claim, const std::vector<belief::Memory>& replaced);

/// As if the claim had been said in order to replace the others. It overturns `unrelate`.
void set_against(Writer& writer, const belief::Memory& claim, const std::vector<EventId>& others);
/// Lets a claim replace an earlier one, and confirms it if it lacks the rank. This one folds.
void replace(Writer& writer, const belief::Memory& claim, const belief::Memory& earlier);
/// The two have no tie, whatever says otherwise now or later.
void unrelate(Writer& writer, const belief::Memory& memory, const EventId& other);
/// Frees it from every claim that supersedes, disputes or outranks it. This one folds.
void keep(Writer& writer, const belief::Memory& memory);

}  // namespace sayso::memory::verdict
