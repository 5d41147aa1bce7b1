// What a purge finds outside the store: scratch data, the spool and the logs. Private to this
// layer.
#pragma once

#include <set>

#include "memory/erase.h"

namespace sayso::memory {

/// Adds the sessions that scratch data knows to have the text, and the other copies of the store.
void find_traces(const Home& home, const std::set<EventId>& doomed, Purge& purge);

/// Also keeps the transcripts of the sessions that have the text from being read again.
void remove_traces(const Home& home, const Purge& purge);

}  // namespace sayso::memory
