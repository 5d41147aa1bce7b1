// A memory on its way in: limits and cleaning, whichever front end it came through.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "belief/memory.h"
#include "memory/settings.h"
#include "store/index.h"

namespace sayso::memory {

inline constexpr std::size_t kClaimLimit = 8 * 1024;
inline constexpr std::size_t kLongTextLimit = 1024 * 1024;  ///< A passage, or a claim's body.

struct Draft {
  belief::Form form = belief::Form::claim;
  log::Statement statement;
  log::Origin origin;
  bool pinned = false;
  /// The memories that it was concluded from.
  std::vector<EventId> rests_on;
  /// Its links, if whoever gives it has related it already. No others are then sought.
  std::optional<std::vector<log::Link>> ties;
  /// Its subject is settled, if only as none, so no label at the start of its text is taken for
  /// one.
  bool has_its_subject = false;
  /// The folder of the session or command that gave it. It is not stored, and imports have none.
  Path said_in;
  /// It is a row of an import, and so no part of a burst.
  bool is_bulk = false;
  /// It is to reach no other person, though its project does.
  bool is_private = false;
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

  /// Those of recall::wording_of its statement. None by keyword, or before `embed`.
  [[nodiscard]] const store::Windows& vectors() const { return vectors_; }

  void set_source_key(const log::SourceKey& key) { draft_.origin.source_key = key; }
  void set_vectors(store::Windows vectors) { vectors_ = std::move(vectors); }

 private:
  Draft draft_;
  std::size_t removals_ = 0;
  store::Windows vectors_;
};

/// The items of a list that has commas between them.
[[nodiscard]] std::vector<std::string> split_list(const std::string& list);

/// In any letter case, singular or plural. Throws Failure::invalid, naming the kinds.
[[nodiscard]] log::Kind parse_kind(std::string_view written);

}  // namespace sayso::memory
