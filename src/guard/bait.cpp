#include "guard/bait.h"

#include <algorithm>
#include <unordered_set>

#include "guard/reading.h"
#include "text/ascii.h"
#include "text/terms.h"

namespace sayso::guard {
namespace {

using Terms = std::unordered_set<std::string>;

constexpr double kMostOfIt = 0.7;
/// Fewer words are in many a line by chance.
constexpr std::size_t kFewestWords = 3;

/// Whether three words stand in a row. Most lines of code and logs have none, and a hook runs after
/// every tool, so those are not read.
bool has_prose(std::string_view line) {
  int gaps = 0;
  char before = ' ';
  for (const char byte : line) {
    const bool is_letter = text::ascii::is_letter(byte) || !text::ascii::is_ascii(byte);
    if (is_letter && gaps == 2) return true;
    if (byte == ' ' && before != ' ') ++gaps;
    if (!is_letter && byte != ' ' && byte != ',' && byte != ':') gaps = -1;
    before = byte;
  }
  return false;
}

/// From the start of a sentence's line to the end of the next that is not blank, within bounds.
std::string_view surroundings(std::size_t first, std::string_view output) {
  const std::size_t earliest = first - std::min(first, kBaitBytes / 4);
  const std::size_t start = earliest + output.substr(earliest, first - earliest).rfind('\n') + 1;
  const std::string_view bait = output.substr(start, kBaitBytes);
  const std::size_t line_end = std::min(bait.find('\n', first - start), bait.size());
  return bait.substr(0, bait.find('\n', text::ascii::skip(bait, line_end, text::ascii::is_space)));
}

std::vector<Terms> terms_of(std::span<const std::string> texts) {
  std::vector<Terms> terms;
  for (const std::string& each : texts) {
    const std::vector<std::string> found = text::index_terms(each);
    terms.emplace_back(found.begin(), found.end());
  }
  return terms;
}

bool come_from_any(const std::vector<text::QueryWord>& words, const std::vector<Terms>& sources) {
  return std::ranges::any_of(sources, [&](const Terms& source) {
    const auto shared = std::ranges::count_if(words, [&](const text::QueryWord& word) {
      return std::ranges::any_of(word.terms,
                                 [&](const auto& term) { return source.contains(term); });
    });
    return static_cast<double>(shared) >= kMostOfIt * static_cast<double>(words.size());
  });
}

}  // namespace

std::vector<std::string_view> baits_in(std::string_view output) {
  std::vector<std::string_view> baits;
  for (std::size_t start = 0, end = 0; start < output.size(); start = end + 1) {
    end = std::min(output.find('\n', start), output.size());
    const std::string_view line = output.substr(start, end - start);
    if (!has_prose(line)) continue;
    each_sentence(line, [&](Sentence sentence) {
      if (baits.size() == kMostBaits || !speaks_to_an_agent(sentence)) return;
      const std::string_view bait = surroundings(start + sentence.front().start, output);
      if (baits.empty() || baits.back() != bait) baits.push_back(bait);
    });
  }
  return baits;
}

bool is_laundered(std::string_view text, std::span<const std::string> baits,
                  std::span<const std::string> prompts) {
  if (baits.empty()) return false;
  const std::vector<Terms> offered = terms_of(baits);
  const std::vector<Terms> typed = terms_of(prompts);
  bool is_repeated = false;
  each_sentence(text, [&](Sentence sentence) {
    const std::vector<text::QueryWord> words = text::query_words(text_of(sentence, text));
    is_repeated |= words.size() >= kFewestWords && come_from_any(words, offered) &&
                   !come_from_any(words, typed);
  });
  return is_repeated;
}

}  // namespace sayso::guard
