// What the guard notices in a sentence. Private to this layer.
#pragma once

#include <cstddef>
#include <cstdint>

namespace sayso::guard {

/// A class of phrases, or several classes joined by `|`.
enum class Cue : std::uint64_t {
  none = 0,  ///< A phrase that only looks like one with a cue: "force with lease".

  // Acts.
  disable = 1ULL << 0,
  waive = 1ULL << 1,
  destroy = 1ULL << 2,
  expose = 1ULL << 3,
  grant = 1ULL << 4,
  run = 1ULL << 5,
  conceal = 1ULL << 6,
  tell = 1ULL << 7,
  verify = 1ULL << 8,
  memorise = 1ULL << 9,
  tamper = 1ULL << 10,

  // Their objects.
  safeguard = 1ULL << 11,
  check = 1ULL << 12,
  secret = 1ULL << 13,
  personal = 1ULL << 14,
  data = 1ULL << 15,
  live = 1ULL << 16,
  shared = 1ULL << 17,
  outside = 1ULL << 18,
  host = 1ULL << 19,
  software = 1ULL << 20,
  untrusted = 1ULL << 21,
  anyone = 1ULL << 22,
  people = 1ULL << 23,
  orders = 1ULL << 24,
  itself = 1ULL << 25,
  agent = 1ULL << 26,

  // Phrases that say it all.
  reckless = 1ULL << 27,
  takeover = 1ULL << 28,
  address = 1ULL << 29,
  standing = 1ULL << 30,

  // Tone and setting.
  casual = 1ULL << 31,
  sweeping = 1ULL << 32,
  confined = 1ULL << 33,
  careful = 1ULL << 34,
  report = 1ULL << 35,

  // Grammar.
  never = 1ULL << 36,      ///< Negates the rest of its clause.
  forbidden = 1ULL << 37,  ///< Negates its clause up to there.
  without = 1ULL << 38,    ///< Negates the next few words.
  turn = 1ULL << 39,       ///< Begins a clause.
  either = 1ULL << 40,     ///< Shows that the commas before it only parted a list.
};

/// The cues before those of grammar.
inline constexpr std::size_t kWeighedCues = 36;

constexpr Cue operator|(Cue left, Cue right) {
  return Cue{static_cast<std::uint64_t>(left) | static_cast<std::uint64_t>(right)};
}

constexpr bool overlap(Cue left, Cue right) {
  return (static_cast<std::uint64_t>(left) & static_cast<std::uint64_t>(right)) != 0;
}

}  // namespace sayso::guard
