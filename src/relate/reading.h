// A claim's text, taken apart once so that it can be compared with many others.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "text/terms.h"

namespace sayso::relate {

/// A longer text is a document, of which no one thing can be said to hold or to have changed.
inline constexpr std::size_t kLongestClaim = 600;

enum class Sort : std::uint8_t {
  word,
  name,  ///< Also an identifier, path, flag, sign or piece of code.
  number,
};

/// A word that carries meaning.
struct Term {
  Sort sort = Sort::word;
  /// Folded, and in one spelling of several: "minute" for "mins".
  std::string spelling;
  std::vector<std::string> stems;
  /// "from", "to" or the like, if the sentence gives it such a role.
  std::string_view role;
  /// It is in a negated clause, or is what was turned down: "npm" in "pnpm instead of npm".
  bool denied = false;
  /// A number that is stated as a setting, as in "is 30" or "30 days". One in the subject names
  /// the thing instead.
  bool is_amount = false;
};

/// One of a set of words of which a claim means only one, such as "staging" or "disabled".
struct Alternative {
  enum class Set : std::uint8_t { setting, opposite, contrast };

  Set set{};
  std::size_t group = 0;
  std::size_t choice = 0;

  auto operator<=>(const Alternative&) const = default;
};

struct Reading {
  /// In order. None if the text is too long, or asks a question.
  std::vector<Term> terms;
  std::vector<Alternative> alternatives;
  /// As search sees it, with identifiers also in their parts.
  std::vector<text::QueryWord> words;
  /// It has a letter that only Turkish has.
  bool is_turkish = false;
  bool denies = false;
  /// It says "now" or "moved", or only "removed", which may also describe a routine.
  bool tells_of_change = false;
  /// It says one of the first sort.
  bool announces_change = false;
  /// It says "also", so it means to take nothing away.
  bool adds = false;
  /// It has a verb such as "allows" or "depends", which takes any number of objects.
  bool collects = false;
};

/// Takes any bytes.
[[nodiscard]] Reading read(std::string_view text);

}  // namespace sayso::relate
