// The judgement that is made when a claim is written, and recorded in its links.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "memory/draft.h"
#include "memory/writer.h"
#include "relate/signals.h"
#include "relate/tie.h"

namespace sayso::memory {

using Tie = relate::Tie;

struct Kin {
  EventId id;
  Tie tie{};
};

/// Nothing is known of the cosines of models other than sayso's own two, so those go by keyword.
[[nodiscard]] const relate::Scale& scale_for(std::string_view model);

/// The claims that a draft has a tie with. They may have been said after it: the fold orders each
/// pair by when they were said, whichever holds the link. `itself` is its memory, if it is stored
/// already.
[[nodiscard]] std::vector<Kin> relate(Writer& writer, const ProjectId& project,
                                      const CleanDraft& draft,
                                      const std::optional<EventId>& itself = std::nullopt);

}  // namespace sayso::memory
