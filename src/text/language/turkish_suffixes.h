// Turkish inflection, as fold() spells it: "ı" is "i", "ü" is "u", "ğ" is "g" and "ş" is "s".
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace sayso::text::language {

/// A word takes at most one suffix from each slot, in this order.
enum class Slot : std::uint8_t {
  passive,
  ability,
  negation,
  tense,
  plural,
  possessive,
  noun_case,
  relative,
  person,
  end,
};

/// In a shape, A is "a" or "e" and I is "i" or "u", by vowel harmony, and D is "d" or "t", by the
/// consonant before it.
struct Suffix {
  Slot slot;
  std::string_view after_consonant;  ///< Empty if it never follows one.
  std::string_view after_vowel;      ///< Likewise.
};

inline constexpr auto kTurkishSuffixes = std::to_array<Suffix>({
    {Slot::passive, "Il", ""},
    {Slot::passive, "", "n"},
    {Slot::ability, "Abil", "yAbil"},
    {Slot::negation, "mA", "mA"},  // Also makes a noun of a verb.
    {Slot::tense, "Iyor", ""},
    {Slot::tense, "mIyor", "mIyor"},
    {Slot::tense, "DI", "dI"},
    {Slot::tense, "DIk", "dIk"},
    {Slot::tense, "DIm", "dIm"},
    {Slot::tense, "DIg", "dIg"},
    {Slot::tense, "mIs", "mIs"},
    {Slot::tense, "AcAk", "yAcAk"},
    {Slot::tense, "AcAg", "yAcAg"},
    {Slot::tense, "Ir", ""},  // A bare "Ar" would take the "er" off English words.
    {Slot::tense, "ArIz", "rIz"},
    {Slot::tense, "Arken", "rken"},
    {Slot::tense, "mAz", "mAz"},
    {Slot::tense, "mAk", "mAk"},
    {Slot::tense, "mAlI", "mAlI"},
    {Slot::tense, "AlIm", "yAlIm"},
    {Slot::tense, "ArAk", "yArAk"},
    {Slot::plural, "lAr", "lAr"},
    {Slot::possessive, "I", "sI"},
    {Slot::possessive, "Im", "m"},
    {Slot::possessive, "ImIz", "mIz"},
    {Slot::possessive, "InIz", "nIz"},
    {Slot::noun_case, "I", "yI"},
    {Slot::noun_case, "A", "yA"},
    {Slot::noun_case, "DA", "dA"},
    {Slot::noun_case, "DAn", "dAn"},
    {Slot::noun_case, "In", "nIn"},
    {Slot::noun_case, "lA", "ylA"},
    // The cases take an "n" after the third person's possessive, and nowhere else.
    {Slot::noun_case, "InI", "sInI"},
    {Slot::noun_case, "InA", "sInA"},
    {Slot::noun_case, "IndA", "sIndA"},
    {Slot::noun_case, "IndAn", "sIndAn"},
    {Slot::relative, "", "ki"},
    {Slot::person, "DIr", "dIr"},
    {Slot::person, "Iz", "yIz"},
    {Slot::person, "Im", "yIm"},
    {Slot::person, "sIn", "sIn"},
    {Slot::person, "", "yIn"},
    {Slot::person, "DI", "ydI"},
    {Slot::person, "sA", "ysA"},
    {Slot::person, "ken", "yken"},
});

}  // namespace sayso::text::language
