#include "extract/personal_facts.h"

#include <algorithm>

#include "extract/deadline.h"
#include "extract/language/english.h"
#include "extract/language/personal.h"
#include "extract/layout.h"
#include "extract/own_words.h"
#include "extract/third_person.h"
#include "text/language/stacks.h"

namespace sayso::extract {
namespace {

namespace ascii = text::ascii;
using log::Kind;
using text::Sentence;

/// A longer clause is a story, and stays in its passage.
constexpr std::size_t kMostWords = 30;
constexpr std::size_t kLongestSentence = 1000;
/// For an appointment with no date.
constexpr std::chrono::days kSoon{14};

bool ends_with_abbreviation(std::string_view text) {
  const std::string_view word = text.substr(text.find_last_of(' ') + 1);
  return word.size() == 1 ? ascii::is_upper(word.front()) && word != "I"
                          : is_initialism(word) || personal::kTitles.contains(ascii::lowered(word));
}

/// Each with its closing mark.
std::vector<std::string_view> sentences_in(std::string_view text) {
  std::vector<std::string_view> sentences;
  for (std::size_t start = 0, at = 0; at < text.size(); ++at) {
    const bool is_last = at + 1 == text.size();
    const std::string_view so_far = text.substr(start, at + 1 - start);
    const bool is_stop =
        ascii::is_one_of(text[at], ".!?") && ascii::is_space(ascii::peek(text, at + 1)) &&
        (text[at] != '.' || !ends_with_abbreviation(so_far.substr(0, so_far.size() - 1)));
    if (!is_last && !is_stop && text[at] != '\n' && !so_far.ends_with("。")) continue;
    if (!strip(so_far).empty()) sentences.push_back(without_bullet(strip(so_far)));
    start = at + 1;
  }
  return sentences;
}

bool is_question(std::string_view sentence) {
  return sentence.ends_with('?') || sentence.ends_with("？");
}

/// The words of one sentence, whatever marks it has.
Sentence words_of(std::string_view sentence) {
  Sentence words;
  for (Sentence& part : text::split_statements(strip(sentence, "?!. "))) {
    for (text::Token& word : part) {
      if (word.written == "im" || word.written == "Im") {
        words.insert(words.end(),
                     {{word.written.substr(0, 1), "i"}, {word.written.substr(1), "'m"}});
      } else {
        words.push_back(std::move(word));
      }
    }
  }
  return words;
}

Sentence without_adverbs(Tokens words) {
  Sentence plain;
  std::ranges::copy_if(words, std::back_inserter(plain), [](const text::Token& word) {
    return !personal::kAdverbs.contains(word.folded);
  });
  return plain;
}

bool opens_clause(Tokens words, std::size_t at) {
  const std::string& before = words[at - 1].folded;
  const std::string& word = words[at].folded;
  if (word == "i" && !personal::kJoiners.contains(before)) {
    // People leave out the full stop: "I live in Oslo I love it".
    return !personal::kSubordinators.contains(before) && before != ":" && at + 1 < words.size() &&
           (words[at + 1].folded == "'m" || personal::kOwnVerbs.contains(words[at + 1].folded)) &&
           (personal::kLasting.occur_in(words.first(at)) ||
            personal::kPreferences.occur_in(words.first(at)));
  }
  if (!personal::kJoiners.contains(before)) return false;
  // "my wife and I", "my dog and my cat".
  if (before == "and" && word == "i") return at > 3 && words.size() - at > 2;
  if (before == "and" && word == "my") return personal::kMyClause.occur_in(words.subspan(at));
  return word == "i" || word == "my" || personal::kTurnsAway.contains(word) ||
         personal::kOwnVerbs.contains(word);
}

std::vector<Tokens> clauses_of(Tokens words) {
  std::vector<Tokens> clauses;
  for (std::size_t start = 0, at = 1; at <= words.size(); ++at) {
    if (at < words.size() && !opens_clause(words, at)) continue;
    Tokens clause = words.subspan(start, at - start);
    while (!clause.empty() && personal::kFillers.contains(clause.front().folded))
      clause = clause.subspan(1);
    while (!clause.empty() && (personal::kJoiners.contains(clause.back().folded) ||
                               personal::kAfterthoughts.contains(clause.back().folded))) {
      clause = clause.first(clause.size() - 1);
    }
    if (!clause.empty()) clauses.push_back(clause);
    start = at;
  }
  return clauses;
}

std::optional<Instant> end_of(Tokens words, Instant at) {
  Calendar calendar = english::kLanguage.calendar;
  calendar.endings = personal::kEndings;
  const auto day = last_day(words, calendar, std::chrono::floor<std::chrono::days>(at));
  return day ? end_of_day(*day, at) : std::nullopt;
}

/// "tomorrow" means nothing without the day on which it was said.
PersonalFact temporary(const std::string& text, Instant at, Instant until) {
  return {text + " (said on " + format_day(at) + ")", Kind::note, until};
}

bool is_capitalised(const text::Token& word) {
  return !ascii::is_lower(word.written.front()) && !ascii::is_digit(word.written.front());
}

bool points_at_conversation(Tokens clause) {
  if (personal::kPointers.occur_in(clause) && !personal::kTimes.occur_in(clause)) return true;
  const auto definite = personal::kDefinite.find_in(clause);
  return definite && !is_capitalised(definite->back()) &&
         !personal::kKindsOfThing.contains(definite->back().folded);
}

bool is_lasting(Tokens plain) {
  if (const auto name = personal::kNaming.after(plain)) {
    return !name->empty() && std::ranges::all_of(*name, is_capitalised);
  }
  if (const auto said = personal::kRelative.after(plain)) return personal::kTraits.occur_in(*said);
  const auto had = personal::kHaving.after(plain);
  return personal::kLasting.occur_in(plain) || (had && personal::kBelongings.occur_in(*had));
}

std::optional<PersonalFact> fact_in(Tokens clause, std::string_view sentence, Instant at) {
  if (clause.size() > kMostWords || personal::kVetoes.occur_in(clause) ||
      points_at_conversation(clause)) {
    return std::nullopt;
  }
  Sentence words(clause.begin(), clause.end());
  if (personal::kOwnVerbs.contains(words.front().folded)) words.insert(words.begin(), {"I", "i"});
  const Sentence plain = without_adverbs(words);
  const auto text = [&] { return in_third_person(clause, sentence); };

  if (personal::kPreferences.occur_in(plain)) return PersonalFact{text(), Kind::preference};
  if (personal::kHabits.occur_in(words)) return PersonalFact{text(), Kind::fact};
  const auto had = personal::kHaving.after(plain);
  if (had && personal::kAppointments.occur_in(*had)) {
    if (const auto until = end_of(plain, at)) return temporary(text(), at, *until);
    if (personal::kRecurrences.occur_in(plain)) return PersonalFact{text(), Kind::fact};
    return temporary(text(), at, at + kSoon);
  }
  const bool is_passing = personal::kPassing.occur_in(plain);
  if (personal::kDated.occur_in(plain) || (is_passing && !personal::kDone.occur_in(plain))) {
    if (const auto until = end_of(plain, at)) return temporary(text(), at, *until);
  }
  if (is_lasting(plain)) return PersonalFact{text(), Kind::fact};
  return is_passing ? std::optional(PersonalFact{text(), Kind::note}) : std::nullopt;
}

struct Reading {
  std::vector<PersonalFact> facts;
  /// They leave no clause out.
  bool is_whole = false;
  bool opens_pretence = false;
  bool is_joke = false;
};

Reading read(std::string_view sentence, Instant at) {
  if (sentence.size() > kLongestSentence) return {};
  const Sentence words = words_of(sentence);
  std::vector<Tokens> clauses = clauses_of(words);
  if (is_question(sentence) && !clauses.empty()) clauses.pop_back();
  Reading reading{.opens_pretence = personal::kPretences.occur_in(words),
                  .is_joke = personal::kJokes.occur_in(words)};
  if (reading.is_joke || personal::kFaults.occur_in(words)) return reading;
  bool is_speakers = false;
  for (const Tokens clause : clauses) {
    if (personal::kSuppositions.occur_in(clause) || personal::kPretences.occur_in(clause)) break;
    const std::string& first = clause.front().folded;
    is_speakers = first == "i" || (is_speakers && personal::kOwnVerbs.contains(first));
    auto fact = is_speakers || first == "my" || first == "call" ? fact_in(clause, sentence, at)
                                                                : std::nullopt;
    if (fact) reading.facts.push_back(std::move(*fact));
    is_speakers = is_speakers && !personal::kIntentions.occur_in(clause);
  }
  reading.is_whole = !clauses.empty() && reading.facts.size() == clauses.size();
  return reading;
}

PersonalFact as_written(std::string_view sentence, Instant at) {
  const Sentence words = without_adverbs(words_of(sentence));
  const std::string text(sentence.substr(0, sentence.size() - (sentence.ends_with('.') ? 1 : 0)));
  if (personal::kTastes.occur_in(words)) return {text, Kind::preference};
  const auto said = personal::kOfUser.after(words);
  if (!said) return {text, Kind::note};
  if (const auto until = personal::kUpcoming.occur_in(*said) ? end_of(words, at) : std::nullopt) {
    return temporary(text, at, *until);
  }
  return {text, personal::kUnderWay.occur_in(words) ? Kind::note : Kind::fact};
}

std::string joined(Tokens words) {
  std::string text;
  for (const text::Token& word : words) {
    if (word.folded == "is" || word.folded == "are" || word.folded == "anymore") break;
    text += " " + word.folded;
  }
  return text;
}

bool is_a_name(Tokens words) {
  if (!words.empty() && words.front().folded == "the") words = words.subspan(1);
  return !words.empty() && is_capitalised(words.front()) &&
         !text::language::kStacks.contains(words.front().folded) &&
         !text::language::kProgrammingLanguages.contains(words.front().folded);
}

}  // namespace

std::vector<PersonalFact> find_personal_facts(std::string_view said, Instant at) {
  const std::string own = own_words(said);
  std::vector<PersonalFact> facts;
  for (const std::string_view sentence : sentences_in(own)) {
    Reading reading = read(sentence, at);
    if (reading.is_joke) return {};
    std::ranges::move(reading.facts, std::back_inserter(facts));
    if (reading.opens_pretence) break;
  }
  return facts;
}

std::vector<PersonalFact> facts_of_note(std::string_view note, Instant at) {
  std::vector<PersonalFact> facts;
  for (const std::string_view sentence : sentences_in(note)) {
    Reading reading = read(sentence, at);
    if (reading.is_whole || is_question(sentence)) {
      std::ranges::move(reading.facts, std::back_inserter(facts));
    } else if (heading_level(sentence) == 0 && !words_of(sentence).empty()) {
      facts.push_back(as_written(sentence, at));
    }
  }
  return facts;
}

std::optional<Instant> end_of_day(std::chrono::sys_days day, Instant now) {
  // The speaker's zone is not known, so it holds until that day is over everywhere.
  const Instant end = day + std::chrono::hours{36};
  return end > now ? std::optional(end) : std::nullopt;
}

std::string subject_of_fact(std::string_view fact) {
  if (fact.size() > kLongestSentence) return "";
  const Sentence words = words_of(fact);
  const Sentence plain = without_adverbs(words);
  const auto said = personal::kOfUser.after(plain);
  if (!said || personal::kAdditions.occur_in(words)) return "";
  for (const auto& [subject, phrases, takes_a_name] : personal::kAttributes) {
    const auto value = phrases.after(*said);
    if (value && (!takes_a_name || is_a_name(*value))) return subject;
  }
  if (const auto thing = personal::kFavourite.after(*said)) return "favourite" + joined(*thing);
  const auto liked = personal::kLikings.after(*said);
  return liked && !liked->empty() ? "liking of" + joined(*liked) : "";
}

}  // namespace sayso::extract
