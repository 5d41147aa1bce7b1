// The judgements that are made of a claim or proposal on its way into the log. Private to this
// layer.
#pragma once

#include <optional>

#include "memory/remember.h"

namespace sayso::memory {

/// Appends it with its links, and then its hold or its suggestions. `wording` is the first event
/// with its very words.
Written admit(Writer& writer, const ProjectId& project, const CleanDraft& draft,
              log::Channel channel, const std::optional<EventId>& wording);

}  // namespace sayso::memory
