// What people and agents say in a session, and the claims in it. Nothing here uses the store.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "capture/haul.h"
#include "memory/draft.h"

namespace sayso::capture {

/// A step's text without secrets, private spans, or what sayso and the host put into it. This comes
/// before it is cut up, since any of those may run over several passages.
[[nodiscard]] std::string cleaned(const transcripts::Step& step, const memory::Settings& settings);

/// Nothing if it is all private or past a limit: nobody is there to mend it.
[[nodiscard]] std::optional<memory::CleanDraft> clean_if_fit(memory::Draft draft,
                                                             const memory::Settings& settings);

struct Reply {
  std::vector<Finding> markers;
  /// All else.
  std::string prose;
};

[[nodiscard]] Reply read_reply(std::string_view reply, Instant said_at);

/// The directives in a prompt that a person typed in `folder`, as claims of the user's.
[[nodiscard]] std::vector<Finding> directives_in(std::string_view prompt, Instant said_at,
                                                 const Path& folder);

}  // namespace sayso::capture
