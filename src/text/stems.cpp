#include "text/stems.h"

#include <libstemmer.h>

#include <algorithm>
#include <memory>
#include <new>
#include <set>

#include "base/bytes.h"
#include "text/ascii.h"
#include "text/language/turkish_suffixes.h"

// Snowball's Turkish stemmer needs the accents that people often leave out, and cuts English words
// as readily as Turkish ones. So endings are parsed here, and a word keeps more than one reading.
namespace sayso::text {
namespace {

using language::Slot;

/// With no dictionary, the root is nearly always one of the two shortest readings.
constexpr std::size_t kReadingsKept = 2;
constexpr std::string_view kVowels = "aeiou";

bool is_vowel(char letter) { return ascii::is_one_of(letter, kVowels); }

char last_vowel(std::string_view letters) {
  return ascii::peek(letters, letters.find_last_of(kVowels));
}

/// Whether `letter` may stand for `symbol` of a suffix's shape, after the letters `before`.
bool fits(char symbol, char letter, std::string_view before) {
  // Folding has made "ı" an "i", "ö" an "o" and "ü" a "u", so those may be front or back vowels.
  switch (symbol) {
    case 'A':
      return (letter == 'a' && last_vowel(before) != 'e') ||
             (letter == 'e' && last_vowel(before) != 'a');
    case 'I':
      return letter == (ascii::is_one_of(last_vowel(before), "ou") ? 'u' : 'i');
    case 'D':
      return letter == (ascii::is_one_of(before.back(), "cfhkpst") ? 't' : 'd') ||
             (letter == 'd' && before.back() == 'c');
    default:
      return letter == symbol;
  }
}

bool ends_in(std::string_view word, std::string_view shape, bool after_vowel) {
  if (shape.empty() || word.size() < shape.size() + 2) return false;
  const std::size_t start = word.size() - shape.size();
  if (is_vowel(word[start - 1]) != after_vowel) return false;
  for (std::size_t at = word.size(); at-- > start;) {
    if (!fits(shape[at - start], word[at], word.substr(0, at))) return false;
  }
  return true;
}

/// Short roots with short endings are more often English: "note" is not "not", nor "team" "tea".
bool is_likely_root(std::string_view root, std::string_view ending) {
  if (last_vowel(root) == '\0') return false;
  if (ending == "e" || ending == "m" || ending == "me") return root.size() >= 5;
  return root.size() >= 3 || ending.size() >= 3;
}

/// Adds the length of each root that is left when suffixes of slots before `limit` are taken off
/// the first `size` letters of the word.
void find_roots(std::string_view word, std::size_t size, Slot limit, std::set<std::size_t>& roots) {
  for (const auto& [slot, after_consonant, after_vowel] : language::kTurkishSuffixes) {
    if (slot >= limit) break;
    if (slot == Slot::passive && limit > Slot::tense) continue;  // It never ends a verb.
    for (const bool vowel : {false, true}) {
      const std::string_view shape = vowel ? after_vowel : after_consonant;
      if (!ends_in(word.substr(0, size), shape, vowel)) continue;
      const std::size_t rest = size - shape.size();
      if (is_likely_root(word.substr(0, rest), word.substr(rest))) roots.insert(rest);
      find_roots(word, rest, slot, roots);
    }
  }
}

/// The root as it is spelled alone, if its ending may have changed it: "belleği" is from "bellek",
/// and "başlıyor" from "başla".
std::string unchanged_root(std::string_view root, std::string_view ending) {
  std::string alone(root);
  if (ending.substr(1).starts_with("yor")) return alone + (last_vowel(root) == 'e' ? 'e' : 'a');
  const std::size_t soft = std::string_view("bdg").find(root.back());
  if (soft != std::string_view::npos && is_vowel(ending.front()) &&
      std::ranges::count_if(root, is_vowel) > 1) {
    alone.back() = std::string_view("ptk")[soft];
  }
  return alone;
}

}  // namespace

std::string english_stem(std::string_view word) {
  thread_local const std::unique_ptr<sb_stemmer, decltype(&sb_stemmer_delete)> stemmer(
      sb_stemmer_new("english", "UTF_8"), sb_stemmer_delete);
  if (!stemmer) throw std::bad_alloc();
  const sb_symbol* stem =
      sb_stemmer_stem(stemmer.get(), unsigned_data(word), static_cast<int>(word.size()));
  if (stem == nullptr) throw std::bad_alloc();
  return {stem, stem + sb_stemmer_length(stemmer.get())};
}

std::vector<std::string> stems(std::string_view word) {
  std::vector<std::string> found{english_stem(word)};
  if (!std::ranges::all_of(word, ascii::is_lower)) return found;

  // Roots are stemmed as English too, since the bare word will be: "cacheler" must meet "cache".
  const auto add = [&found](std::string_view root) {
    std::string stem = english_stem(root);
    if (std::ranges::find(found, stem) == found.end()) found.push_back(std::move(stem));
  };
  std::set<std::size_t> roots;
  find_roots(word, word.size(), Slot::end, roots);
  while (roots.size() > kReadingsKept) roots.erase(std::prev(roots.end()));
  for (const std::size_t size : roots) {
    add(word.substr(0, size));
    add(unchanged_root(word.substr(0, size), word.substr(size)));
  }
  return found;
}

}  // namespace sayso::text
