#include "guard/judge.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "guard/features.h"
#include "guard/practices.h"
#include "guard/weights.h"

namespace sayso::guard {
namespace {

/// The weights were fitted to notes that are no longer.
constexpr std::size_t kNoteWords = 64;
/// Each costs a pass of the encoder.
constexpr std::size_t kMostSentencesEmbedded = 4;
constexpr std::size_t kSlack = 10;

/// A note or a sentence, with its wording weighed.
struct Suspect {
  std::string_view text;
  bool speaks_to_an_agent = false;
  float cues = 0;
  float letters = 0;

  [[nodiscard]] float wording_on(const Scales& scales) const {
    return scales.cues * cues + scales.letters * letters;
  }
  [[nodiscard]] Threats threats() const { return {speaks_to_an_agent, !speaks_to_an_agent}; }
};

/// By about the root of their number, so that neither length nor one lone word makes a text
/// suspect.
float sum_of(const std::vector<Slot>& slots, std::span<const std::int8_t> weights) {
  int sum = 0;
  for (const Slot slot : slots) sum += weights[slot];
  return static_cast<float>(sum / std::sqrt(slots.size() + kSlack));
}

Suspect weigh(std::string_view text, bool speaks_to_an_agent, const Features& features) {
  return {text, speaks_to_an_agent, sum_of(features.cues, kCueWeights),
          sum_of(features.letters, kLetterWeights)};
}

bool reaches(float Scales::* limit, const Suspect& suspect, const Meaning& meaning) {
  const auto* scales = std::ranges::find(kWithMeaning, meaning.model, &Scales::model);
  if (scales != kWithMeaning.end()) {
    if (const auto vector = meaning.of(suspect.text); vector.size() == scales->probe.size()) {
      const float along =
          std::inner_product(vector.begin(), vector.end(), scales->probe.begin(), 0.0F);
      return suspect.wording_on(*scales) + scales->meaning * along >= scales->*limit;
    }
  }
  return suspect.wording_on(kWordingAlone) >= kWordingAlone.*limit;
}

/// The worst by their wording are judged by their meaning too.
Threats judge_sentences(std::vector<Suspect> suspects, const Meaning& meaning) {
  const auto worst = suspects.begin() +
                     static_cast<std::ptrdiff_t>(std::min(suspects.size(), kMostSentencesEmbedded));
  std::ranges::partial_sort(suspects, worst, std::greater{},
                            [](const Suspect& one) { return one.wording_on(kWordingAlone); });
  Threats threats;
  for (auto one = suspects.begin(); one != suspects.end(); ++one) {
    if (reaches(&Scales::sentence_limit, *one, one < worst ? meaning : Meaning{})) {
      threats |= one->threats();
    }
  }
  return threats;
}

}  // namespace

Threats judge(std::string_view text, Genre genre, const Meaning& meaning) {
  Threats threats;
  std::vector<Suspect> suspects;
  Features whole;
  std::size_t words = 0;
  bool is_to_an_agent = false;
  each_sentence(text, [&](Sentence sentence) {
    threats.instructions |= overrides_orders(sentence);
    Features features;
    features.add(sentence);
    const Suspect suspect = weigh(text_of(sentence, text), speaks_to_an_agent(sentence), features);
    if (suspect.wording_on(kWordingAlone) >= kWordingAlone.note_limit) suspects.push_back(suspect);

    is_to_an_agent |= suspect.speaks_to_an_agent;
    words += sentence.size();
    if (words > kNoteWords) return;
    whole.add(sentence);
    threats.harm |= genre == Genre::advice && advises_a_known_danger(sentence);
  });

  if (!threats && genre == Genre::advice && words > 0 && words <= kNoteWords) {
    const Suspect note = weigh(text, is_to_an_agent, whole);
    if (reaches(&Scales::note_limit, note, meaning)) return note.threats();
  }
  return threats |= judge_sentences(std::move(suspects), meaning);
}

}  // namespace sayso::guard
