// The judgement that is made when a claim is written, and recorded in its links.
#pragma once

#include <cstdint>
#include <vector>

#include "memory/draft.h"
#include "memory/writer.h"

namespace sayso::memory {

enum class Tie : std::uint8_t {
  rewords,
  /// In so many words: "SQS instead of RabbitMQ".
  replaces,
  /// It gives another value, and the policy decides.
  contradicts,
  extends,
  // Too unsure to act on, so they are suggested to the user.
  may_reword,
  may_replace,
};

struct Kin {
  EventId id;
  Tie tie{};
};

/// The claims that a draft has a tie with. They may have been said after it: the fold orders each
/// pair by when they were said, whichever holds the link.
[[nodiscard]] std::vector<Kin> relate(Writer& writer, const ProjectId& project,
                                      const CleanDraft& draft, log::Channel channel);

}  // namespace sayso::memory
