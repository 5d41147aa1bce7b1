#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "recall/search.h"

namespace sayso::recall {

struct Candidate {
  Hit hit;
  /// Why it is not worth pushing, in a few words. Empty if it is.
  std::string objection;
};

/// The few selected memories that come nearest to a prompt of any length, best first, each with the
/// gate's verdict. Silence is the default: for most prompts every candidate has an objection.
[[nodiscard]] std::vector<Candidate> gate(store::Store& store, const encoder::Encoder* encoder,
                                          const store::Selection& selection,
                                          std::string_view prompt);

}  // namespace sayso::recall
