#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "extract/turns.h"
#include "library/outside.h"
#include "log/content.h"

// What a chat model is asked about passages, and what is believed of its answer.

namespace sayso::library {

struct Briefing {
  /// The organization's and the namespace's.
  std::vector<std::string> contexts;
  std::vector<std::string> wanted;
  std::vector<std::string> unwanted;
  std::vector<log::Bucket> buckets;
  Instant today;
  std::vector<std::string> known;
  /// A passage of a document has no role.
  std::vector<extract::Turn> passages;
};

/// With the instructions from the file, if one is named.
[[nodiscard]] Question question_for(const Briefing& briefing, const std::string& prompt_file);

/// Its numbers are places in the briefing's lists.
struct Finding {
  std::string text;
  log::Kind kind{};
  std::size_t passage = 0;
  std::optional<Instant> until;
  std::string bucket;
  std::vector<std::size_t> updates;
  std::vector<std::size_t> extends;
  std::vector<std::size_t> derived_from;
};

/// Leaves out each fact that is malformed, or that has no footing in its passage. Throws
/// Failure::invalid if the answer is no list of facts, or if that leaves none of those it has.
[[nodiscard]] std::vector<Finding> read_findings(std::string_view answer, const Briefing& briefing);

}  // namespace sayso::library
