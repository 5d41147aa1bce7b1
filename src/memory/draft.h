// A memory on its way in: limits and cleaning, whichever front end it came through.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "belief/memory.h"
#include "memory/settings.h"

namespace sayso::memory {

inline constexpr std::size_t kClaimLimit = 8 * 1024;
inline constexpr std::size_t kLongTextLimit = 1024 * 1024;  ///< A passage, or a claim's body.

struct Draft {
  belief::Form form = belief::Form::claim;
  log::Statement statement;
  log::Origin origin;
  bool pinned = false;
};

/// A draft that is fit to be signed. The write path takes no other kind.
class CleanDraft {
 public:
  /// Throws Failure::invalid if the draft is empty, past a limit, or valid at no time.
  CleanDraft(Draft raw, const Settings& settings);

  [[nodiscard]] const Draft& operator*() const { return draft_; }
  [[nodiscard]] const Draft* operator->() const { return &draft_; }
  /// How many secrets, personal data and private spans were taken out.
  [[nodiscard]] std::size_t removals() const { return removals_; }

  void set_source_key(const log::SourceKey& key) { draft_.origin.source_key = key; }

 private:
  Draft draft_;
  std::size_t removals_ = 0;
};

/// The items of a list that has commas between them.
[[nodiscard]] std::vector<std::string> split_list(const std::string& list);

/// In any letter case, singular or plural. Throws Failure::invalid, naming the kinds.
[[nodiscard]] log::Kind parse_kind(std::string_view written);

}  // namespace sayso::memory
