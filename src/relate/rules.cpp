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
  return !pair.swap_roles() && !pair.move_limit() && !pair.part_over(Set::setting) &&
         !pair.part_over(Set::contrast);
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

/// A number that opens a claim is its subject: "10 MB files load slowly".
bool differs_in_an_amount(const Side& side) {
  if (side.own.empty() || side.own.size() > 2 || side.reading->collects) return false;
  const Term* number = side.own.front();
  return number->is_amount && !number->denied && number != &side.terms().front() &&
         (side.own.size() == 1 || (side.own.back() == number + 1 && is_unit(side.own.back())));
}

bool differ_in_one_term(const Comparison& pair) {
  return pair.newer().own.size() == 1 && pair.older().own.size() == 1;
}

/// "The queue is SQS" and "The queue is Kafka, not SQS".
bool corrects(const Comparison& pair) {
  const Side& newer = pair.newer();
  if (newer.own.size() != 1 || !pair.older().own.empty() || pair.older().reading->denies ||
      pair.shared() < 2 || newer.own.front() == &newer.terms().back()) {
    return false;
  }
  const Term* adopted = newer.own.front();
  const auto next = static_cast<std::size_t>(adopted - newer.terms().data()) + 1;
  const auto dropped = newer.partners[next];
  return dropped && newer.terms()[next].denied &&
         std::ranges::count(newer.terms(), true, &Term::denied) == 1 &&
         pair.older().terms()[*dropped].role == adopted->role &&
         pair.older().terms()[*dropped].sort == adopted->sort;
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

bool differ_in_a_classifier(const Comparison& pair) {
  const Side& longer = pair.newer().own.empty() ? pair.older() : pair.newer();
  if (pair.newer().own.size() + pair.older().own.size() != 1 || pair.shared() < 2) return false;
  const Term* noun = longer.own.front();
  return vocabulary::kClassifiers.contains(noun->spelling) && noun->role.empty() &&
         noun != &longer.terms().front() && agree_in_polarity(pair) && agree_in_structure(pair);
}

bool contradict(const Comparison& pair) {
  if (pair.shared() == 0 || !agree_in_structure(pair)) return false;
  if (have_same_terms(pair)) return deny_apart(pair);
  if (corrects(pair)) return true;
  return agree_in_polarity(pair) &&
         ((differ_in_one_term(pair) && pair.part_over(Set::opposite)) ||
          (differs_in_an_amount(pair.newer()) && differs_in_an_amount(pair.older())));
}

bool extends(const Comparison& pair) {
  // One term is a whole claim only with its role: "We use Postgres".
  const Side& older = pair.older();
  const auto first = older.partners.front();
  const std::string_view role = older.terms().front().role;
  const bool is_whole =
      pair.shared() > 1 || (first && !role.empty() && pair.newer().terms()[*first].role == role);
  return is_whole && older.own.empty() && !pair.newer().own.empty() &&
         !pair.newer().reading->tells_of_change && !pair.differ_in_polarity() &&
         pair.name_the_same(Set::opposite) && agree_in_structure(pair);
}

}  // namespace sayso::relate
