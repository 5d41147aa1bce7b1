#pragma once

#include "base/bytes.h"

namespace sayso {

/// The hash of an event's header. A memory's id is that of its first event.
using EventId = FixedBytes<struct EventIdTag, 32>;
using ProjectId = FixedBytes<struct ProjectIdTag, 16>;
/// A person, whatever keys and machines they use.
using ActorId = FixedBytes<struct ActorIdTag, 16>;

}  // namespace sayso
