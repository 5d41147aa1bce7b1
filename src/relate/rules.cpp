#include "relate/rules.h"

#include <algorithm>

#include "relate/vocabulary.h"

namespace sayso::relate {
namespace {

using Set = Alternative::Set;

bool is_unit(const Term* term) { return vocabulary::kUnits.contains(term->spelling); }
bool is_limiting(const Term* term) { return vocabulary::kLimiting.contains(term->spelling); }

bool have_same_terms(const Comparison& pair) {
  return pair.shared() > 0 && pair.newer().own.empty() && pair.older().own.empty();
}

bool agree_in_polarity(const Comparison& pair) {
  return pair.newer().reading->denies == pair.older().reading->denies && !pair.differ_in_polarity();
}

/// Whether what they share is said of the same things in the same way.
bool agree_in_structure(const Comparison& pair) {
  return !pair.swap_roles() && !pair.part_over(Set::setting) && !pair.part_over(Set::contrast);
}

/// Two that both deny a term agree, and may only have been read as denying more or less.
bool deny_apart(const Comparison& pair) {
  for (std::size_t at = 0; at < pair.newer().terms().size(); ++at) {
    const auto partner = pair.newer().partners[at];
    if (partner && pair.newer().terms()[at].denied && pair.older().terms()[*partner].denied)
      return false;
  }
  return pair.differ_in_polarity();
}

bool differs_in_plain_words(const Side& side) {
  return !side.own.empty() && side.own_values() == 0 && std::ranges::none_of(side.own, is_limiting);
}

/// A number that opens a claim is its subject: "10 MB files are slow".
bool differs_in_an_amount(const Side& side) {
  if (side.own.empty() || side.own.size() > 2) return false;
  const Term* number = side.own.front();
  return number->is_amount && !number->denied && number != &side.terms().front() &&
         (side.own.size() == 1 || (side.own.back() == number + 1 && is_unit(side.own.back())));
}

bool differ_in_one_term(const Comparison& pair) {
  return pair.newer().own.size() == 1 && pair.older().own.size() == 1;
}

bool opens_on_its_own(const Side& side) {
  const Term* start = side.terms().data();
  return !side.own.empty() && side.own.front() - start < 2 &&
         side.own.front() != &side.terms().back() && !side.own.front()->is_amount;
}

bool has_own_purpose(const Side& side) {
  return std::ranges::count(side.own, "for", &Term::role) > 0;
}

}  // namespace

bool say_the_same(const Comparison& pair) {
  return have_same_terms(pair) && agree_in_polarity(pair) && agree_in_structure(pair);
}

bool could_say_the_same(const Comparison& pair) {
  // With no name or number in common, what they state is in just those words that differ.
  return pair.shared_values() > 0 && differs_in_plain_words(pair.newer()) &&
         differs_in_plain_words(pair.older()) && !differ_in_one_term(pair) && !pair.substitute() &&
         pair.name_the_same(Set::setting) && pair.name_the_same(Set::opposite) &&
         pair.newer().reading->tells_of_change == pair.older().reading->tells_of_change &&
         agree_in_polarity(pair) && agree_in_structure(pair);
}

bool contradict(const Comparison& pair) {
  if (pair.shared() == 0 || !agree_in_structure(pair)) return false;
  if (have_same_terms(pair)) return deny_apart(pair);
  return agree_in_polarity(pair) &&
         ((differ_in_one_term(pair) && pair.part_over(Set::opposite)) ||
          (differs_in_an_amount(pair.newer()) && differs_in_an_amount(pair.older())));
}

bool extends(const Comparison& pair) {
  return pair.shared() > 1 && pair.older().own.empty() && !pair.newer().own.empty() &&
         !pair.newer().reading->tells_of_change && !pair.differ_in_polarity() &&
         pair.name_the_same(Set::opposite) && agree_in_structure(pair);
}

bool says_less(const Comparison& pair) {
  const Side& newer = pair.newer();
  if (pair.differ_in_polarity() || newer.reading->tells_of_change) return false;
  if (newer.own.empty()) return !pair.older().own.empty();
  return pair.shared_values() > 0 && newer.own_values() == 0 && pair.older().own_values() > 0 &&
         pair.name_the_same(Set::opposite) && !pair.substitute();
}

bool fill_one_form(const Comparison& pair) {
  const auto differs_in_values = [](const Side& side) {
    return !side.own.empty() && side.own_values() == side.own.size();
  };
  return pair.shared() > 0 && differs_in_values(pair.newer()) && differs_in_values(pair.older());
}

bool differ_in_subject(const Comparison& pair) {
  const std::size_t shorter = std::min(pair.newer().terms().size(), pair.older().terms().size());
  return 3 * pair.shared() >= shorter && pair.substitute() &&
         !pair.newer().reading->tells_of_change &&
         ((opens_on_its_own(pair.newer()) && opens_on_its_own(pair.older())) ||
          (has_own_purpose(pair.newer()) && has_own_purpose(pair.older())));
}

}  // namespace sayso::relate
