// The judgement that is made when a claim is written, and recorded in its links.
#pragma once

#include <vector>

#include "memory/draft.h"
#include "memory/writer.h"
#include "relate/tie.h"

namespace sayso::memory {

using Tie = relate::Tie;

struct Kin {
  EventId id;
  Tie tie{};
};

/// The claims that a draft has a tie with. They may have been said after it: the fold orders each
/// pair by when they were said, whichever holds the link.
[[nodiscard]] std::vector<Kin> relate(Writer& writer, const ProjectId& project,
                                      const CleanDraft& draft);

}  // namespace sayso::memory
