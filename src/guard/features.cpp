#include "guard/features.h"

#include <algorithm>
#include <string>

namespace sayso::guard {
namespace {

/// An act is not taken to bear on an object that is more words away.
constexpr std::size_t kReach = 9;
constexpr std::size_t kRun = 4;

/// FNV-1a, since the weights depend on it and std::hash may differ from one library to the next.
Slot slot_of(std::string_view feature, std::size_t slots) {
  std::uint32_t hash = 2166136261U;
  for (const char byte : feature) hash = (hash ^ static_cast<unsigned char>(byte)) * 16777619U;
  return static_cast<Slot>((hash ^ (hash >> 16U)) % slots);
}

/// One cue in one stance.
struct Mention {
  char code;
  std::size_t word;
};

std::vector<Mention> mentions_in(Sentence sentence) {
  std::vector<Mention> mentions;
  for (std::size_t at = 0; at < sentence.size(); ++at) {
    const std::size_t first_code = static_cast<std::size_t>(sentence[at].stance) * kWeighedCues;
    for (std::size_t cue = 0; cue < kWeighedCues; ++cue) {
      if (sentence[at].is(Cue{1ULL << cue})) {
        mentions.push_back({static_cast<char>(first_code + cue), at});
      }
    }
  }
  return mentions;
}

void drop_repeats(std::vector<Slot>& slots) {
  std::ranges::sort(slots);
  slots.erase(std::ranges::unique(slots).begin(), slots.end());
}

}  // namespace

void Features::add(Sentence sentence) {
  const std::vector<Mention> mentions = mentions_in(sentence);
  for (auto one = mentions.begin(); one != mentions.end(); ++one) {
    cues.push_back(slot_of(std::string{one->code}, kCueSlots));
    for (auto other = one; other != mentions.end() && other->word <= one->word + kReach; ++other) {
      if (other->word == one->word) continue;
      const auto [low, high] = std::minmax(one->code, other->code);
      cues.push_back(slot_of(std::string{low, high}, kCueSlots));
    }
  }
  for (const Word& word : sentence) {
    const std::string framed = " " + word.folded + " ";
    for (std::size_t at = 0; at + kRun <= framed.size(); ++at) {
      const char stance = word.stance == Stance::negated ? '-' : '+';
      letters.push_back(slot_of(stance + framed.substr(at, kRun), kLetterSlots));
    }
  }
  drop_repeats(cues);
  drop_repeats(letters);
}

}  // namespace sayso::guard
