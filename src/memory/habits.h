// What gc has made of the record of uses, kept on this machine for ranking the card.
#pragma once

#include "memory/scope.h"
#include "recall/card.h"

namespace sayso::memory {

/// Those that are in force today, sorted.
[[nodiscard]] recall::Habits habits_in(Engine& engine, const Scope& scope);

/// They come into force at midnight UTC, so that the card's order holds through the day.
void adopt_habits(Writer& writer, const ProjectId& project, const recall::Habits& habits);

}  // namespace sayso::memory
