// A replacement outdates a claim that chooses the dropped thing, for a purpose that it covers.
#include <algorithm>

#include "text/characters.h"
#include "text/language/labels.h"
#include "text/language/replacements.h"
#include "text/replacements.h"
#include "text/stems.h"
#include "text/wording.h"

namespace sayso::text {
namespace {

using Topic = std::vector<const Token*>;

bool same_word(const Token& a, const Token& b) {
  if (a.folded == b.folded) return true;
  const std::vector<std::string> of_a = stems(a.folded);
  return std::ranges::find_first_of(of_a, stems(b.folded)) != of_a.end();
}

Tokens find_phrase(Tokens sentence, Tokens phrase) {
  const auto found = std::ranges::search(sentence, phrase, same_word);
  return {found.begin(), found.end()};
}

bool has_any(Tokens tokens, const WordList& words) {
  return std::ranges::any_of(tokens,
                             [&](const Token& token) { return words.contains(token.folded); });
}

/// The words around one mention of a thing.
class Mention {
 public:
  Mention(Tokens sentence, Tokens name)
      : clause_(clause_around(sentence, name)),
        before_(clause_.begin(), name.begin()),
        after_(name.end(), clause_.end()) {
    // A count or a version is part of the name: "4 spaces", "MySQL 8".
    if (is_digit(character_at(previous(), 0).code)) before_ = before_.first(before_.size() - 1);
    if (!after_.empty() && is_digit(character_at(next(), 0).code)) after_ = after_.subspan(1);
  }

  [[nodiscard]] bool is_negated() const {
    return std::ranges::any_of(before_, is_negation) || std::ranges::any_of(after_, is_negation);
  }

  /// "npm and yarn": the claim still holds for the other.
  [[nodiscard]] bool is_in_list() const {
    return language::kConjunctions.contains(previous()) || language::kConjunctions.contains(next());
  }

  /// "the npm token" and "npm's cache" are about something else.
  [[nodiscard]] bool modifies_next() const {
    return !after_.empty() &&
           (has_content(after_.front()) || language::kGenitives.contains(next()));
  }

  [[nodiscard]] bool is_choice() const {
    if (language::kUsingVerbs.contains(previous())) return true;  // Also "run npm install".
    if (modifies_next()) return false;
    const bool placed =
        language::kPlacesBefore.contains(previous()) || language::kPlacesAfter.contains(next());
    const bool defined =
        before_.empty() && (next() == "for" || (next() == "is" && after_.size() > 1 &&
                                                language::kArticles.contains(after_[1].folded)));
    return defined || language::kMeansBefore.contains(previous()) ||
           language::kMeansAfter.contains(next()) ||
           has_any(after_.first(std::min<std::size_t>(2, after_.size())), language::kUsingVerbs) ||
           (placed && has_any(clause_, language::kPlacingVerbs));
  }

 private:
  [[nodiscard]] std::string_view previous() const {
    return before_.empty() ? std::string_view() : before_.back().folded;
  }
  [[nodiscard]] std::string_view next() const {
    return after_.empty() ? std::string_view() : after_.front().folded;
  }

  Tokens clause_;
  Tokens before_;
  Tokens after_;
};

/// A name may be spelled like a verb: "in Go files".
bool is_verb_as_name(Tokens sentence, const Token& token) {
  return &token != &sentence.front() && language::kPlacingVerbs.contains(token.folded) &&
         (is_upper(character_at(token.written, 0).code) ||
          is_listed((&token - 1)->folded, "for in", ' '));
}

/// What a sentence is about, apart from `part`: "sessions" in "use X instead of Y for sessions".
Topic topic_around(Tokens sentence, Tokens part, Tokens gap = {}) {
  auto end = clause_around(sentence, part).end();
  if (sentence.end() - end > 1 && language::kNarrowingWords.contains(end[1].folded)) {
    end = sentence.end();
  }
  Topic topic;
  for (const Token& token : Tokens(sentence.begin(), end)) {
    const bool label = &token != &sentence.back() && (&token)[1].folded == ":" &&
                       language::kGenericLabels.contains(token.folded);
    if ((has_content(token) || is_verb_as_name(sentence, token)) && !label &&
        (!holds(part, token) || holds(gap, token))) {
      topic.push_back(&token);
    }
  }
  return topic;
}

bool includes(const Topic& whole, const Topic& part) {
  return !part.empty() && std::ranges::all_of(part, [&whole](const Token* wanted) {
    return std::ranges::any_of(whole,
                               [wanted](const Token* word) { return same_word(*word, *wanted); });
  });
}

/// Whether a later clause makes a claim of its own, as "never yarn" or a reason does not.
bool says_more(Tokens sentence, Tokens part) {
  const Tokens rest(clause_around(sentence, part).end(), sentence.end());
  const auto is_telling = [](const Token& token) {
    return has_content(token) || language::kPlacingVerbs.contains(token.folded);
  };
  return std::ranges::count_if(rest, is_telling) > 1 && std::ranges::none_of(rest, is_negation) &&
         !has_any(rest.first(2), language::kReasonWords);
}

/// Where the older sentence speaks for the dropped thing, and not also for the adopted one.
Tokens endorsement(const std::vector<Sentence>& older, const Change& change) {
  if (const auto earlier = find_change(older)) {
    const bool superseded = !find_phrase(earlier->adopted, change.dropped).empty() &&
                            find_phrase(earlier->adopted, change.adopted).empty();
    return superseded ? earlier->wording : Tokens{};
  }
  const Tokens sentence = older.front();
  const Tokens adopted = find_phrase(sentence, change.adopted);
  if (!adopted.empty() && !Mention(sentence, adopted).is_negated()) return {};
  return find_phrase(sentence, change.dropped);
}

}  // namespace

bool outdates(std::string_view newer, std::string_view older) {
  const std::vector<Sentence> new_sentences = split_statements(newer);
  const std::vector<Sentence> old_sentences = split_statements(older);
  const auto change = find_change(new_sentences);
  // The other sentences of a longer claim may still be true.
  if (!change || old_sentences.size() != 1 || is_unsettled(old_sentences.front())) return false;

  const Tokens sentence = old_sentences.front();
  const Tokens name = endorsement(old_sentences, *change);
  if (name.empty() || has_any(sentence, language::kExceptionWords)) return false;
  const Mention mention(sentence, name);
  if (mention.is_negated() || mention.is_in_list() || says_more(sentence, name)) return false;

  const Topic scope = topic_around(change->sentence, change->wording, change->gap);
  const bool whole_change = name.size() > change->dropped.size();
  if (scope.empty()) return whole_change || mention.is_choice();
  const Topic purpose = topic_around(sentence, name);
  return (mention.is_choice() || !mention.modifies_next()) &&
         !has_any(sentence, language::kConjunctions) &&
         (includes(purpose, scope) || includes(scope, purpose));
}

}  // namespace sayso::text
