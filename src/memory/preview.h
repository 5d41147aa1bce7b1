// What an act would change, found by doing it in a transaction that is abandoned.
#pragma once

#include <functional>
#include <vector>

#include "memory/writer.h"
#include "recall/entry.h"

namespace sayso::memory {

struct Change {
  recall::Entry before;
  recall::Entry after;
};

/// "3fa91c07 becomes superseded".
[[nodiscard]] std::string summary(const Change& change);

/// The claims and passages whose status or author `act` would change. It needs write access.
[[nodiscard]] std::vector<Change> preview(Engine& engine, const std::function<void(Writer&)>& act);

}  // namespace sayso::memory
