#include "relate/rivalry.h"

#include <algorithm>

#include "relate/vocabulary.h"

namespace sayso::relate {
namespace {

/// A claim of so few terms says one thing, which its wording shows.
constexpr std::size_t kTermsOfOneStatement = 5;
constexpr std::size_t kTermsOfOneSlot = 2;

/// The newer leaves something out, and has nothing to put in its place.
bool says_less(const Comparison& pair) {
  const Side& newer = pair.newer();
  if (pair.differ_in_polarity()) return false;
  if (newer.own.empty()) return !pair.older().own.empty();
  return pair.shared_values() > 0 && newer.own_values() == 0 && pair.older().own_values() > 0 &&
         pair.name_the_same(Alternative::Set::opposite) && !pair.substitute();
}

/// What is used is no subject, though it comes first: "Use Jest for tests".
bool opens_on_its_own(const Side& side) {
  if (side.own.empty()) return false;
  const Term* first = side.own.front();
  const bool is_all_the_rest = &side.terms().back() - first < std::ssize(side.own);
  return first - side.terms().data() < 2 && !is_all_the_rest && !first->is_amount &&
         first->role != "uses";
}

/// "for routing", or the place in "Use tabs in Makefiles".
bool has_own_purpose(const Side& side) {
  return std::ranges::any_of(side.own, [&](const Term* term) {
    return term->role == "for" || (term->role == "in" && side.terms().front().role == "uses");
  });
}

/// They share a frame, but open with different terms or are for different things.
bool differ_in_subject(const Comparison& pair) {
  const std::size_t shorter = std::min(pair.newer().terms().size(), pair.older().terms().size());
  return 3 * pair.shared() >= shorter && pair.substitute() &&
         ((opens_on_its_own(pair.newer()) && opens_on_its_own(pair.older())) ||
          (has_own_purpose(pair.newer()) && has_own_purpose(pair.older())));
}

bool only_forbids(const Side& side) {
  return !side.own.empty() && std::ranges::all_of(side.own, &Term::denied);
}

/// "depends on Redis". Another number may still be a new limit or version.
bool collects_names(const Side& side) {
  return side.reading->collects && !side.own.empty() &&
         std::ranges::count(side.own, Sort::number, &Term::sort) == 0;
}

bool is_quantity(const Term& term) {
  return term.sort == Sort::number || vocabulary::kUnits.contains(term.spelling);
}

/// Two names, two quantities, or two terms in one role.
bool are_of_a_sort(const Term* one, const Term* other) {
  return (!one->role.empty() && one->role == other->role) ||
         (one->sort != Sort::word && other->sort != Sort::word &&
          is_quantity(*one) == is_quantity(*other));
}

/// Two short claims of which neither answers the other: "Logs go to /var/log", "Logs are rotated".
bool say_other_things(const Comparison& pair) {
  const auto& ours = pair.newer().own;
  const auto& theirs = pair.older().own;
  if (ours.empty() || theirs.empty() ||
      std::max(pair.newer().terms().size(), pair.older().terms().size()) > kTermsOfOneStatement) {
    return false;
  }
  const auto have_no_role = [](const std::vector<const Term*>& terms) {
    return std::ranges::all_of(terms, [](const Term* term) { return term->role.empty(); });
  };
  return std::ranges::find_first_of(ours, theirs, are_of_a_sort) == ours.end() &&
         !(pair.substitute() && have_no_role(ours) && have_no_role(theirs));
}

}  // namespace

bool hold_together(const Comparison& pair) {
  const Side& newer = pair.newer();
  const Side& older = pair.older();
  if (newer.reading->tells_of_change) return false;
  if (says_less(pair) || differ_in_subject(pair)) return true;
  return !pair.differ_in_polarity() && !pair.part_over(Alternative::Set::opposite) &&
         ((only_forbids(newer) && only_forbids(older)) ||
          (collects_names(newer) && collects_names(older)) || say_other_things(pair));
}

bool change_one_slot(const Comparison& pair) {
  const auto has_one_slot = [](const Side& side) {
    return !side.own.empty() &&
           side.own.back() - side.own.front() < static_cast<std::ptrdiff_t>(kTermsOfOneSlot);
  };
  return pair.shared() > 0 && has_one_slot(pair.newer()) && has_one_slot(pair.older()) &&
         pair.substitute() && pair.newer().own.front()->role == pair.older().own.front()->role &&
         are_of_a_sort(pair.newer().own.front(), pair.older().own.front());
}

bool fill_one_form(const Comparison& pair) {
  const auto differs_in_values = [](const Side& side) {
    return !side.own.empty() && side.own_values() == side.own.size();
  };
  return pair.shared() > 0 && differs_in_values(pair.newer()) && differs_in_values(pair.older());
}

}  // namespace sayso::relate
