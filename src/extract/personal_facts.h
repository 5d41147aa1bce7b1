// What people plainly say of themselves, found by rules of wording. The rules are for English.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/time.h"
#include "log/content.h"

namespace sayso::extract {

struct PersonalFact {
  /// In the third person, since a model will read it as context: "User lives in Lisbon".
  std::string text;
  /// A preference or a fact if it lasts, and otherwise a note.
  log::Kind kind{};
  std::optional<Instant> until;
};

/// Errs towards none. Questions, suppositions, and text that is quoted or pasted give none.
[[nodiscard]] std::vector<PersonalFact> find_personal_facts(std::string_view said, Instant at);

/// For a few sentences, in any language, that were saved in order to be remembered. Each statement
/// gives a fact, in its own words if no rule knows it.
[[nodiscard]] std::vector<PersonalFact> facts_of_note(std::string_view note, Instant at);

/// When a fact that holds through `day` lapses. Nothing if that is not after `now`.
[[nodiscard]] std::optional<Instant> end_of_day(std::chrono::sys_days day, Instant now);

/// What a fact gives the value of, if that has one at a time: "home", "employer". Or else empty.
[[nodiscard]] std::string subject_of_fact(std::string_view fact);

}  // namespace sayso::extract
