#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <fstream>
#include <iostream>

#include "extract/personal_facts.h"
#include "extract/testing.h"
#include "extract/third_person.h"
#include "extract/turns.h"
#include "text/dates.h"
#include "text/unicode.h"

namespace sayso::extract {
namespace {

using log::Kind;
using testing::ElementsAre;
using testing::FieldsAre;
using testing::IsEmpty;

/// A Wednesday.
Instant said_at() { return text::parse_instant("2026-03-04T10:00:00Z"); }

std::vector<PersonalFact> find(std::string_view said) {
  return find_personal_facts(said, said_at());
}

std::vector<std::string> texts_of(const std::vector<PersonalFact>& facts) {
  std::vector<std::string> texts;
  std::ranges::transform(facts, std::back_inserter(texts), &PersonalFact::text);
  return texts;
}

rc::Gen<std::string> talk() {
  return text_of({"I ",   "I'm ",     "i’ve ", "my ",   "call me ", "love ", "live ", "have ",
                  "got ", "don't ",   "don’t", "name ", "is ",      "a ",    "and ",  "never ",
                  "Oslo", "tomorrow", "on ",   "31 ",   "User ",    "'s ",   "'",     ", ",
                  ". ",   "?",        "\n",    "(",     ")",        "\"",    "é",     "。"});
}

TEST(Turns, ReadsEachSpellingOfALabel) {
  for (const char* text :
       {"User: Hi\nthere\nAssistant: Hello", "\n\nHUMAN:Hi\nthere\n\nAI:\n Hello\n",
        "[user] Hi\nthere\n[Assistant]: Hello", "\uFEFFuser: Hi\nthere\r\nassistant: Hello\r\n"}) {
    EXPECT_THAT(split_turns(text),
                ElementsAre(FieldsAre("user", "Hi\nthere"), FieldsAre("assistant", "Hello")))
        << text;
  }
  EXPECT_THAT(split_turns("developer: Be brief\ntool: 4"),
              ElementsAre(FieldsAre("system", "Be brief"), FieldsAre("tool", "4")));
}

TEST(Turns, TakesNoProseOrCodeForALabel) {
  for (const char* text : {"", "Notes\nUser: Hi", "Users: 12", "User likes tea", "[user Hi"}) {
    EXPECT_THAT(split_turns(text), IsEmpty()) << text;
  }
  const std::string code = "Try\n```yaml\nuser: root\n```";
  EXPECT_THAT(split_turns("Assistant: " + code), ElementsAre(FieldsAre("assistant", code)));
  EXPECT_THAT(
      split_turns("Assistant: ```\nuser: root\n```\nUser: Thanks"),
      ElementsAre(FieldsAre("assistant", "```\nuser: root\n```"), FieldsAre("user", "Thanks")));
}

RC_GTEST_PROP(Turns, ComeBackAsTheyWereJoined, ()) {
  Pairs said;
  std::string text;
  for (int turn = *rc::gen::inRange(1, 6); turn > 0; --turn) {
    said.emplace_back(*rc::gen::element<std::string>("user", "assistant", "system", "tool"),
                      "x" + *text_of({"x", " user: ", "\nx", "\n\n", "[ai", ":"}) + "x");
    text += said.back().first + ": " + said.back().second + "\n";
  }
  Pairs read;
  for (const Turn& turn : split_turns(text)) read.emplace_back(turn.role, turn.text);
  RC_ASSERT(read == said);
}

RC_GTEST_PROP(Turns, OfAnyBytesAreCutFromThem, (const std::string& bytes)) {
  const std::string text = "user:" + bytes;
  const std::vector<Turn> turns = split_turns(text);
  RC_ASSERT(!turns.empty());
  for (const Turn& turn : turns) RC_ASSERT(text.find(turn.text) != std::string::npos);
}

TEST(ThirdPerson, ChangesTheVerbAndThePronouns) {
  for (const auto& [said, fact] :
       Pairs{{"I study law", "User studies law"},
             {"I play Go", "User plays Go"},
             {"I always watch films", "User always watches films"},
             {"I do not drive", "User does not drive"},
             {"I don’t drive", "User does not drive"},
             {"I can't swim", "User cannot swim"},
             {"I've moved", "User has moved"},
             {"I'll leave", "User will leave"},
             {"I need sleep", "User needs sleep"},
             {"I moved when I was six", "User moved when they were six"},
             {"I cook when I'm sad, for myself", "User cooks when they're sad, for themselves"},
             {"I like what I don't know", "User likes what they don't know"},
             {"I drink tea if I can't", "User drinks tea if they can't"},
             {"I DON'T work 50%", "User does not work 50%"},
             {"I study World War I", "User studies World War I"},
             {"I live in Portland, ME", "User lives in Portland, ME"},
             {"My son has my eyes", "User's son has their eyes"},
             {"call me Jo", "User goes by Jo"},
             {"work at home", "User works at home"}}) {
    EXPECT_EQ(in_third_person(text::split_statements(said).at(0), said), fact);
  }
}

struct Score {
  std::size_t right = 0;
  std::size_t wrong = 0;
  std::size_t missed = 0;
};

/// A fact is right only if it is the expected one, letter for letter.
Score score(const std::string& name) {
  constexpr std::string_view kArrow = " => ";
  Score result;
  std::ifstream file(SAYSO_CASES "/" + name);
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with('#')) continue;
    std::vector<std::string> expected;
    for (auto at = line.rfind(kArrow); at != std::string::npos; at = line.rfind(kArrow)) {
      expected.push_back(line.substr(at + kArrow.size()));
      line.resize(at);
    }
    for (const PersonalFact& fact : find(replaced(line, R"(\n)", "\n"))) {
      const bool is_right = std::erase(expected, fact.text) > 0;
      ++(is_right ? result.right : result.wrong);
      if (!is_right) std::cout << "wrong: " << line << kArrow << fact.text << '\n';
    }
    result.missed += expected.size();
    for (const std::string& fact : expected) std::cout << "missed: " << fact << '\n';
  }
  std::cout << name << ": right " << result.right << ", wrong " << result.wrong << ", missed "
            << result.missed << '\n';
  return result;
}

TEST(PersonalFacts, AreNeverWrongInTheDevelopmentCases) {
  const Score result = score("personal_development.txt");
  EXPECT_EQ(result.wrong, 0U);
  EXPECT_LT(result.missed * 10, result.right);
}

TEST(PersonalFacts, AreMostlyRightInCasesThatShapedNoRule) {
  const Score result = score("personal_held_out.txt");
  EXPECT_LT(result.wrong * 3, result.right);
  EXPECT_LT(result.missed * 2, result.right);
}

TEST(PersonalFacts, AreSortedByHowLongTheyLast) {
  EXPECT_THAT(find("I love jazz, I live in Oslo and I'm learning Thai."),
              ElementsAre(FieldsAre("User loves jazz", Kind::preference, std::nullopt),
                          FieldsAre("User lives in Oslo", Kind::fact, std::nullopt),
                          FieldsAre("User is learning Thai", Kind::note, std::nullopt)));
}

TEST(PersonalFacts, EndWhenTheirDayIsOverInEveryZone) {
  for (const auto& [said, until] : Pairs{{"I have an exam tomorrow", "2026-03-06T12:00:00Z"},
                                         {"I'm flying to Oslo on Friday", "2026-03-07T12:00:00Z"},
                                         {"I'm moving house next week", "2026-03-16T12:00:00Z"},
                                         {"I have a fever", "2026-03-18T10:00:00Z"}}) {
    EXPECT_THAT(find(said), ElementsAre(FieldsAre(testing::EndsWith("(said on 2026-03-04)"),
                                                  Kind::note, text::parse_instant(until))))
        << said;
  }
  EXPECT_THAT(find("I have a piano lesson every Friday"),
              ElementsAre(FieldsAre(testing::_, Kind::fact, std::nullopt)));
}

TEST(PersonalFacts, AreTheSameHoweverTheTextWasSaved) {
  EXPECT_THAT(texts_of(find("\uFEFFi LIVE in Oslo\r\n\r\n- I’m vegan\r\n")),
              ElementsAre("User lives in Oslo", "User is vegan"));
}

TEST(PersonalFacts, AreFoundAfterMegabytesOfNearMisses) {
  for (const char* part : {"I ", "I love and ", "A. ", "Dr. ", "x", ", ", "。"}) {
    const std::string said = repeated(part, 200'000) + ".\n\nI live in Oslo.";
    EXPECT_THAT(texts_of(find(said)), ElementsAre("User lives in Oslo")) << part;
  }
}

RC_GTEST_PROP(PersonalFacts, AreShortTextsAboutTheUser, ()) {
  for (const PersonalFact& fact : find(*talk())) {
    RC_ASSERT(fact.text.starts_with("User") && fact.text.size() < 2000U);
    RC_ASSERT(text::is_valid_utf8(fact.text));
    RC_ASSERT(!fact.until || fact.until > said_at());
  }
}

RC_GTEST_PROP(PersonalFacts, TakeAnyBytes, (const std::string& bytes)) {
  const std::string said = *talk() + bytes + *talk();
  for (const auto& facts : {find(said), facts_of_note(said, said_at())}) {
    for (const PersonalFact& fact : facts) {
      RC_ASSERT(!fact.text.empty());
      RC_ASSERT(subject_of_fact(fact.text).size() <= 4 * fact.text.size());
    }
  }
}

TEST(FactsOfNote, KeepsEveryStatementInItsOwnWordsIfNoRuleKnowsIt) {
  const auto facts = facts_of_note(
      "# About me\nI live in Oslo. The user prefers tea.\n- User is a pilot\n"
      "User is moving house.\nThe gate code changed. Is it late?\nMe gusta el cine.\n"
      "I live in Oslo, and it rains.",
      said_at());
  EXPECT_THAT(facts,
              ElementsAre(FieldsAre("User lives in Oslo", Kind::fact, std::nullopt),
                          FieldsAre("The user prefers tea", Kind::preference, std::nullopt),
                          FieldsAre("User is a pilot", Kind::fact, std::nullopt),
                          FieldsAre("User is moving house", Kind::note, std::nullopt),
                          FieldsAre("The gate code changed", Kind::note, std::nullopt),
                          FieldsAre("Me gusta el cine", Kind::note, std::nullopt),
                          FieldsAre("I live in Oslo, and it rains", Kind::note, std::nullopt)));
}

TEST(FactsOfNote, EndsWhatHasADayButNoBirthday) {
  EXPECT_THAT(facts_of_note("User has an exam tomorrow. User's birthday is on 12 May.", said_at()),
              ElementsAre(FieldsAre("User has an exam tomorrow (said on 2026-03-04)", Kind::note,
                                    text::parse_instant("2026-03-06T12:00:00Z")),
                          FieldsAre("User's birthday is on 12 May", Kind::fact, std::nullopt)));
  for (const char* note : {"User was born on 12 May 1990", "User got married on June 3",
                           "User plays tennis on Friday evenings"}) {
    EXPECT_THAT(facts_of_note(note, said_at()),
                ElementsAre(FieldsAre(note, Kind::fact, std::nullopt)));
  }
}

TEST(SubjectOfFact, IsSharedByValuesThatReplaceEachOther) {
  for (const auto& [one, other] :
       Pairs{{"User lives in Lisbon", "The user recently moved to the Hague"},
             {"User works at Acme", "User now works for NASA"},
             {"User is 34 years old", "User's age is 35"},
             {"User is vegan", "User is not a vegetarian"},
             {"User's favorite film is Up", "User's favourite film is Heat"},
             {"User loves sushi", "User does not like sushi anymore"}}) {
    EXPECT_NE(subject_of_fact(one), "") << one;
    EXPECT_EQ(subject_of_fact(one), subject_of_fact(other)) << other;
  }
  EXPECT_NE(subject_of_fact("User loves sushi"), subject_of_fact("User loves jazz"));
  EXPECT_NE(subject_of_fact("User's favourite film is Up"),
            subject_of_fact("User's favourite book is Emma"));
}

TEST(SubjectOfFact, IsEmptyWhereAnotherValueWouldReplaceNothing) {
  for (const char* fact :
       {"", "User", "User lives in a flat", "User moved to Python", "User has a dog",
        "User's sister lives in Rome", "User lives in Oslo and works at Acme", "Jo lives in Rome",
        "User also works at Acme", "User works at 6am", "User is engaged in research"}) {
    EXPECT_EQ(subject_of_fact(fact), "") << fact;
  }
}

}  // namespace
}  // namespace sayso::extract
