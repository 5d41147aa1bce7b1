#include "relate/comparison.h"

#include <algorithm>
#include <set>
#include <utility>

#include "relate/vocabulary.h"
#include "text/ascii.h"

namespace sayso::relate {
namespace {

/// Turkish "yaz" is "write" and "yazma" is "do not write", though they have one stem.
bool may_deny(const Term& term) {
  return term.spelling.ends_with("ma") || term.spelling.ends_with("me");
}

bool match(const Term& a, const Term& b) {
  if (a.spelling == b.spelling) return true;
  if (may_deny(a) != may_deny(b) && a.denied == b.denied && a.stems.size() + b.stems.size() > 2)
    return false;
  return std::ranges::find_first_of(a.stems, b.stems) != a.stems.end();
}

/// "TailwindCSS" is "Tailwind CSS", and "end-user" is "end user".
bool spell(const Term& whole, const Term& first, const Term& second) {
  const std::string_view word = whole.spelling;
  const std::size_t parts = first.spelling.size() + second.spelling.size();
  return whole.sort != Sort::number && word.starts_with(first.spelling) &&
         word.ends_with(second.spelling) &&
         (word.size() == parts ||
          (word.size() == parts + 1 && text::ascii::is_one_of(word[first.spelling.size()], "-/")));
}

bool has_somewhere(const std::vector<Term>& others, const std::vector<Term>& terms,
                   std::size_t at) {
  for (std::size_t other = 0; other < others.size(); ++other) {
    if (match(terms[at], others[other]) ||
        (other > 0 && spell(terms[at], others[other - 1], others[other])) ||
        (at > 0 && spell(others[other], terms[at - 1], terms[at])) ||
        (at + 1 < terms.size() && spell(others[other], terms[at], terms[at + 1]))) {
      return true;
    }
  }
  return false;
}

void find_own(Side& side, const Side& other) {
  for (std::size_t at = 0; at < side.terms().size(); ++at) {
    const Term& term = side.terms()[at];
    // A number that comes twice is two values.
    if (!side.partners[at] &&
        (term.sort == Sort::number || !has_somewhere(other.terms(), side.terms(), at))) {
      side.own.push_back(&term);
    }
  }
}

/// A term that both have. A list of them is in the order of `ours`.
struct Match {
  const Term* ours;
  const Term* theirs;
};

/// Moving a phrase turns the order of two terms round. It takes a swap to do so for three.
bool turn_round(const std::vector<Match>& matches) {
  for (auto middle = matches.begin(); middle != matches.end(); ++middle) {
    const auto came_after = [&](const Match& other) { return other.theirs > middle->theirs; };
    if (std::any_of(matches.begin(), middle, came_after) &&
        !std::all_of(middle + 1, matches.end(), came_after)) {
      return true;
    }
  }
  return false;
}

/// "from A" and "to A", or "A uses B" and "B uses A".
bool trade_roles(const std::vector<Match>& matches) {
  return std::ranges::any_of(matches, [&](const Match& one) {
    const std::string_view role = one.ours->role;
    const std::string_view was = one.theirs->role;
    if (role.empty() || role == was) return false;
    const auto had_it = [&](const Match& other) {
      return other.theirs->role == role && other.ours->role != role &&
             (other.ours < one.ours) != (other.theirs < one.theirs);
    };
    return (role == "from" && was == "to") || (role == "to" && was == "from") ||
           std::ranges::any_of(matches, had_it);
  });
}

/// "calls A" and "is called by A".
bool change_voice(const std::vector<Match>& matches) {
  return std::ranges::adjacent_find(matches, [](const Match& verb, const Match& next) {
           const auto [least, most] = std::minmax(next.ours->role, next.theirs->role);
           return next.ours == verb.ours + 1 && next.theirs == verb.theirs + 1 && least.empty() &&
                  most == "by";
         }) != matches.end();
}

/// A run of one side's own terms, by the terms on either side. Counts from 1, so that 0 and
/// the size plus 1 are the two ends.
using Slot = std::pair<std::size_t, std::size_t>;

template <typename Name>
std::set<Slot> slots_of(const Side& side, std::size_t end, Name name) {
  std::set<Slot> slots;
  std::size_t before = 0;
  bool is_open = false;
  for (std::size_t at = 0; at <= side.partners.size(); ++at) {
    const bool at_end = at == side.partners.size();
    if (!at_end && !side.partners[at]) {
      is_open |= std::ranges::count(side.own, &side.terms()[at]) > 0;
      continue;
    }
    const std::size_t after = at_end ? end : name(at) + 1;
    if (is_open) slots.emplace(before, after);
    before = after;
    is_open = false;
  }
  return slots;
}

}  // namespace

std::size_t Side::own_values() const {
  return own.size() - static_cast<std::size_t>(std::ranges::count(own, Sort::word, &Term::sort));
}

Comparison::Comparison(const Reading& newer, const Reading& older)
    : newer_{&newer, std::vector<std::optional<std::size_t>>(newer.terms.size()), {}},
      older_{&older, std::vector<std::optional<std::size_t>>(older.terms.size()), {}} {
  for (std::size_t at = 0; at < newer.terms.size(); ++at) {
    for (std::size_t other = 0; other < older.terms.size() && !newer_.partners[at]; ++other) {
      if (older_.partners[other] || !match(newer.terms[at], older.terms[other])) continue;
      newer_.partners[at] = other;
      older_.partners[other] = at;
    }
  }
  find_own(newer_, older_);
  find_own(older_, newer_);
}

std::size_t Comparison::shared() const { return older_.terms().size() - older_.own.size(); }

std::size_t Comparison::shared_values() const {
  const auto words = std::ranges::count(older_.terms(), Sort::word, &Term::sort);
  return older_.terms().size() - static_cast<std::size_t>(words) - older_.own_values();
}

bool Comparison::part_over(Alternative::Set set) const {
  const std::vector<Alternative>& ours = newer_.reading->alternatives;
  const std::vector<Alternative>& theirs = older_.reading->alternatives;
  return std::ranges::any_of(ours, [&](const Alternative& one) {
    const auto is_akin = [&](const Alternative& other) {
      return other.set == set && other.group == one.group;
    };
    const auto is_common = [&](const Alternative& other) {
      return is_akin(other) && std::ranges::binary_search(ours, other);
    };
    return one.set == set && std::ranges::any_of(theirs, is_akin) &&
           std::ranges::none_of(theirs, is_common);
  });
}

bool Comparison::name_the_same(Alternative::Set set) const {
  const auto includes = [set](const Side& whole, const Side& part) {
    return std::ranges::all_of(part.reading->alternatives, [&](const Alternative& one) {
      return one.set != set || std::ranges::binary_search(whole.reading->alternatives, one);
    });
  };
  return includes(newer_, older_) && includes(older_, newer_);
}

bool Comparison::differ_in_polarity() const {
  for (std::size_t at = 0; at < newer_.partners.size(); ++at) {
    const auto partner = newer_.partners[at];
    if (partner && newer_.terms()[at].denied != older_.terms()[*partner].denied) return true;
  }
  return false;
}

bool Comparison::swap_roles() const {
  std::vector<Match> matches;
  for (std::size_t at = 0; at < newer_.partners.size(); ++at) {
    if (const auto partner = newer_.partners[at])
      matches.push_back({&newer_.terms()[at], &older_.terms()[*partner]});
  }
  return trade_roles(matches) ||
         (in_one_language() && (turn_round(matches) || change_voice(matches)));
}

bool Comparison::move_limit() const {
  const auto moves = [](const Side& side) {
    for (std::size_t at = 0; at + 1 < side.partners.size(); ++at) {
      const auto limit = side.partners[at];
      const auto limited = side.partners[at + 1];
      if (limit && limited && *limited != *limit + 1 &&
          vocabulary::kFocusing.contains(side.terms()[at].spelling)) {
        return true;
      }
    }
    return false;
  };
  return moves(newer_) || moves(older_);
}

bool Comparison::substitute() const {
  const std::size_t end = older_.partners.size() + 1;
  const std::set<Slot> theirs = slots_of(older_, end, [](std::size_t at) { return at; });
  const std::set<Slot> ours =
      slots_of(newer_, end, [&](std::size_t at) { return *newer_.partners[at]; });
  const auto has_role_of_another = [&](const Term* term) {
    return !term->role.empty() &&
           std::ranges::find(older_.own, term->role, &Term::role) != older_.own.end();
  };
  return in_one_language() && (std::ranges::find_first_of(ours, theirs) != ours.end() ||
                               std::ranges::any_of(newer_.own, has_role_of_another));
}

bool Comparison::in_one_language() const {
  return newer_.reading->is_turkish == older_.reading->is_turkish;
}

}  // namespace sayso::relate
